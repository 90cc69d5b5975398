"""The facade, and the jobs that it hands on: storing articles, verdicts and requests."""
