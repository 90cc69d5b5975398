"""The experiments of Lo and Lim's paper on contextual path generation (docs/papers.md)."""
