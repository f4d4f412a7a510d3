"""Finds a corpus's files, and reads each of their formats as text."""
