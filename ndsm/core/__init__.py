"""What both a build and a query use: errors, files, text, the stored format, the server, the encoder and WordNet."""
