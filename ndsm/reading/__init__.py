"""How a query is read: its words, their senses, its wording and its spelling."""
