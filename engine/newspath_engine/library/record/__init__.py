"""What is stored: articles, the logs of what the analyst did, and the index derived from the two."""
