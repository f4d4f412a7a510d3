"""Word senses: which of WordNet's senses a text's words have, and how senses are linked."""
