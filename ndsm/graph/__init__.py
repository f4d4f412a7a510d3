"""An open network as the models see it: its connection, records, layers and batches of texts."""
