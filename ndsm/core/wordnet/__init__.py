"""Princeton's WordNet 3.1: fetching it, and reading its files."""
