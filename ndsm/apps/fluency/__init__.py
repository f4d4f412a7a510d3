"""Verbal fluency: lists of responses to a category or a letter, and their clusters, switches and errors."""
