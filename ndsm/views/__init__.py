"""Shows results: as text, as JSON, and in a notebook. Views read results, and compute nothing new."""
