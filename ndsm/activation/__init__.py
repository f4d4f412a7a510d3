"""The words that a text activates, and the chains between words."""
