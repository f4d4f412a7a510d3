"""Builds a network from text, vectors, association norms or an encoder."""
