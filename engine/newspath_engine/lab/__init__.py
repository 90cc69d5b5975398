"""Data sets, training and evaluation. Only the command line reaches in here."""
