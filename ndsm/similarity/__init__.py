"""Models: each scores pairs of texts, and explains a score as parts that add up to it."""
