"""Choosing the device, finding and loading weights, and the shared text encoder."""
