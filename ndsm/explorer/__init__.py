"""The explorer: a page, served on this machine, that shows why two texts are alike."""
