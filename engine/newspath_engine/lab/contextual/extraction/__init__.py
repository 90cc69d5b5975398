"""The context extractors that the paper compares, and what they read."""
