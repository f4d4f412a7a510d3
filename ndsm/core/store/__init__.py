"""The stored format: a network's folder, its manifest and its records."""
