"""Word similarities, and the nearest neighbours under each."""
