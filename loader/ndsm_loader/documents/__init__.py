"""Finds a corpus's files, and reads each of their formats as passages of clean running text."""
