"""Joins a user's own nodes to the senses in their text."""
