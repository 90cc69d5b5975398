"""The window's state and its jobs, with no widgets. Nothing here blocks."""
