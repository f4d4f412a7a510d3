"""The private Neo4j server: its jars, its home and its life."""
