"""One module trains each model."""
