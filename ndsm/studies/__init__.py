"""Two jobs built on the rest: stimuli for a priming experiment, and a thesaurus of a domain."""
