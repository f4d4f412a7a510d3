"""Makes a network from text, vectors or an encoder, and runs its Neo4j server."""
