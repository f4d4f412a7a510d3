"""What is known of single words: senses, antonyms, contexts, patterns and other properties."""
