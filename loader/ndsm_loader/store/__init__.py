"""A network on disk: its folder, its import into Neo4j and its private server."""
