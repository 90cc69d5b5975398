"""The side panel that explains a path and takes verdicts."""
