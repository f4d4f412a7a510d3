"""Terms, and a thesaurus drafted from them."""
