"""How text becomes words, for a build and for every query alike."""
