"""Trains, calibrates and measures the predictor that ships."""
