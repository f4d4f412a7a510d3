"""What each feature of the relation classifier measures, in a linguist's words."""

from ndsm.relations.features import COMPARED_LAYERS, SENSE_PREFIX, VERDICT_PREFIX

PHRASES = {
    "ppmi_cosine": "overlap of their contexts",
    "apsyn": "overlap of their most salient contexts",
    "window": "co-occurrence in a window",
    "association": "co-occurrence in a sentence",
    "LAYER": "similarity in the {layer} layer",
    "alias": 'use of the pattern "X, also called Y"',
    "coordination": 'use of the pattern "X and Y"',
    "alternative": 'use of the pattern "X or Y"',
    "contrast": 'use of contrasts such as "either X or Y"',
    "coordination_ppmi": "strength of their coordination",
    "same_broader": "overlap of their hypernyms in patterns",
    "same_narrower": "overlap of their hyponyms in patterns",
    "same_coordinated": "overlap of the words that they are coordinated with",
    "same_class": "agreement in part of speech",
    "negating_prefix": "evidence of a negating prefix",
    "weeds": "inclusion of {x}'s contexts in {y}'s",
    "generality": "generality of {x}",
    "frequency": "frequency of {x}",
    "entropy": "contextual diversity of {x}",
    "context_frequency": "frequency of {x}'s typical contexts",
    "context_entropy": "generality of {x}'s typical contexts",
    "capitalised": "use of {x} as a name",
    "noun": "use of {x} as a noun",
    "verb": "use of {x} as a verb",
    "adjective": "use of {x} as an adjective",
    "named_as_kind": "use of {x} as a hyponym in patterns",
    "named_as_class": "use of {x} as a hypernym in patterns",
    "listed": "use of {x} in lists",
    "contrasted": "use of {x} in contrasts",
    "hyponymy": 'use of patterns like "{y} such as {x}"',
    "definition": 'use of patterns like "{x} is a {y}"',
    "hearst_ppmi": "strength of the patterns that put {x} under {y}",
    "hearst_svd": "smoothed evidence of patterns for {x} under {y}",
    "hearst_of_coordinates": "evidence that words listed with {x} fall under {y}",
    "hearst_in_two_steps": "evidence that a hypernym of {x} falls under {y}",
    "ends_in_other": "evidence that {y} is the head of the compound {x}",
    "hearst_of_LAYER_neighbours": "evidence that {x}'s {layer} neighbours fall under {y}",
    "hearst_under_LAYER_neighbours": "evidence that {x} falls under {y}'s {layer} neighbours",
    "LAYER_rank": "prominence of {y} among {x}'s {layer} neighbours",
    "near_a_class_in_LAYER": "{layer} similarity of {x} to {y}, as a name of a category",
    "like_the_LAYER_of_its_kinds": "{layer} similarity of {x} to {y}'s known hyponyms",
    "like_the_LAYER_of_its_classes": "{layer} similarity of {y} to {x}'s known hypernyms",
    "a_class": "use of {y} as a name of a category",
    "a_class_by_svd": "smoothed evidence for {x} in the category {y}",
    "a_class_of_neighbours": "evidence for {x}'s neighbours in the category {y}",
    "a_class_of_its_like": "likeness of {x} to the members of the category {y}",
}
"""By stored name. A feature that ends in `.y` is its `.x` twin with the two words exchanged."""
SENSE_PHRASES = {
    "cosine": "similarity of their senses",
    "closeness": "closeness of the two words",
    "some_closeness": "evidence that the two words are close at all",
    "great_closeness": "evidence that the two words are very close",
    "closest": "similarity of their closest senses",
    "closest_in_category": "similarity of their closest senses of one category",
    "taxonomy": "nearness in the taxonomy",
    "antonymy": "opposition of their senses",
    "same_opposites": "likeness of their antonyms",
    "same_pole": "agreement in how they differ from their antonyms",
    "same_ancestors": "likeness of their hypernyms",
    "same_pos": "agreement in part of speech",
    "same_category": "agreement in category",
    "near_nouns": "similarity as nouns",
    "near_verbs": "similarity as verbs",
    "near_adjectives": "similarity as adjectives",
    "near_things": "similarity as things of one category",
    "one_negative": "evidence that just one is defined by a negation",
    "both_negative": "evidence that both are defined by a negation",
    "negating_affix": "evidence of a negating affix",
    "same_stem": "evidence of a shared stem",
    "like_its_opposite": "likeness of {y} to {x}'s antonyms",
    "nearer_its_opposite": "evidence that {y} is nearer to {x}'s antonyms than to {x}",
    "like_its_above": "likeness of {y} to {x}'s hypernyms",
    "nearer_its_above": "evidence that {y} is nearer to {x}'s hypernyms than to {x}",
    "commonness": "frequency of {x}",
    "polysemy": "number of senses of {x}",
    "hyponyms": "number of hyponyms of {x}",
    "has_antonym": "evidence that {x} has an antonym",
    "nominal": "use of {x} as a noun",
    "verbal": "use of {x} as a verb",
    "concrete": "concreteness of {x}",
    "defined_with": "use of {y} in defining {x}",
    "defined_as": "use of {y} at the start of {x}'s definition",
    "defined_against": "use of {y} after a negation in {x}'s definition",
    "headed_by_other": "evidence that {x} is {y} with something before it",
    "compound_of_other": "evidence that {y} is the head of the compound {x}",
}
CHAINS = {
    "shared_sense": "they share a sense",
    "similar_sense": "they are near synonyms",
    "same_cluster": "they have a near synonym in common",
    "antonym_link": "they are antonyms",
    "indirect_antonym": "they or their near synonyms are antonyms",
    "derived_antonym": "they or their derived forms are antonyms",
    "sisters": "they have the same hypernym",
    "cousins": "they have a near hypernym in common",
    "derivation": "one derives from or implies the other",
    "parent": "{x} is directly under {y}",
    "ancestor": "{x} is a kind of {y}",
    "part": "{x} is part of {y}",
    "inherited_part": "{x} is part of {y} or of its hypernym",
    "kind_of_part": "a kind of {x} is part of {y}",
}
GRADES = {"any": "in some sense", "usual": "in usual senses", "leading": "above all"}


def _phrase(name: str, layer: str) -> str:
    if name.startswith(VERDICT_PREFIX):
        label = name.removeprefix(VERDICT_PREFIX)
        return "corpus evidence " + ("that {x} falls under {y}" if label == "hypernym" else f'for "{label}"')
    if not name.startswith(SENSE_PREFIX):
        return PHRASES.get(name) or PHRASES.get(name.replace(layer, "LAYER"), name)
    bare = name.removeprefix(SENSE_PREFIX)
    grade, _, kind = bare.partition("_")
    return (
        f"evidence from the links that {GRADES[grade]} {CHAINS[kind]}"
        if kind in CHAINS
        else SENSE_PHRASES[bare]
    )


def describe(feature: str, value: float, first: str, second: str) -> str:
    """A feature with its standardised value, as a phrase about the two words.

    >>> describe("like_the_context_of_its_kinds.x", 1.5, "dog", "animal")
    "high context similarity of dog to animal's known hyponyms"
    >>> describe("frequency.y", -0.5, "animal", "okapi")
    'low frequency of okapi'
    """
    name, _, side = feature.partition(".")
    x, y = (second, first) if side == "y" else (first, second)
    layer = next((layer for layer in COMPARED_LAYERS if layer in name), "")
    return f"{'high' if value > 0 else 'low'} {_phrase(name, layer).format(x=x, y=y, layer=layer)}"
