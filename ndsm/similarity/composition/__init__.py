"""Vector composition, and the observed phrases that train it."""
