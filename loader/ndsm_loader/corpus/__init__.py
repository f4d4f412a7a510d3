"""From raw text to counts: reading, shards of tokens, the vocabulary, and what occurs with what."""
