"""The explorer: pages, served on this machine, that compare texts, explore words and follow activation."""
