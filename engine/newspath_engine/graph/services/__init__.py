"""Wikidata and SPARQL endpoints, asked on demand."""
