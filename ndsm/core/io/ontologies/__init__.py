"""Reading ontologies and term bases: SKOS, OWL, OBO and TBX."""
