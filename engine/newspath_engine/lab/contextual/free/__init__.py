"""NMCPGT as the paper has it: free to write any entity or relation in any slot.

It knows nothing of the supported routes, so it can infer an edge, and can write a path that is unsupported,
ill formed or unfinished. Its mask is applied only in decoding. The product uses `paths.network` instead.
"""
