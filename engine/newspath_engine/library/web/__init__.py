"""The whole library as one graph: its entities, cited edges, routes and maps."""
