"""Scores models against rated and labelled sets, read from the files in which they are distributed."""
