"""Lays out tables, labelled lines and pictures. It knows nothing of results."""
