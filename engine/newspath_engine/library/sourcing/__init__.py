"""Where the graph comes from and where it goes: imports, look-ups and exports for colleagues."""
