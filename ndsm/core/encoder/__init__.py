"""Sentence encoders, for a build and for queries."""
