"""How two words are related: the measures of Santus and others, patterns in the text, and a classifier."""
