"""The view that compares two texts."""

from dataclasses import replace
from functools import partial
from typing import Any

from ndsm.activation.projection import DOMAIN_SIZE
from ndsm.activation.schemes import SIZE
from ndsm.apps.browser.guide import schemes_of
from ndsm.apps.explorer.bridges import Story, draw_story
from ndsm.apps.explorer.view import Address, Choice, Number, View, caveats, for_page, layer_choice
from ndsm.core.errors import InputError
from ndsm.network import Network
from ndsm.reading.inventory import has_senses
from ndsm.reading.mentions import MAX_PHRASE_TOKENS
from ndsm.results.comparison import (
    NEAR_LABELS,
    Comparison,
    active_terms,
    headline,
    joined_by,
    measures,
    near_words,
    score_from,
    set_apart_by,
    standing,
)
from ndsm.results.reading import Labelled
from ndsm.results.relation import of_relation, verdict
from ndsm.similarity.fused.weights import NEED_SENSES
from ndsm.similarity.specs import NetworkModel

TEXTS = {"first": "First text", "second": "Second text"}
EXAMPLES = (
    ("coffee", "tea"),
    ("coffee", "cup"),
    ("capital market", "stock exchange"),
    ("river bank", "savings bank"),
    ("it is good", "it is not good"),
    ("a man plays the guitar", "a woman plays the piano"),
)
THESIS = "thesis"
MODELS = {
    "fused": "The default: all that the network knows, with its encoder run on the whole texts.",
    "network": "The same, from the stored network alone.",
    "similarity": "Likeness alone: coffee is like tea, and not like a cup.",
    "relatedness": "Any association: coffee goes with a cup.",
    THESIS: "Georgiladakis's model: each text activates words, and a metric compares the two sets.",
}
METRICS = {
    "cosine": "The angle between the two texts' similarities to all the active words.",
    "M": "The highest similarity of one text to a word that the other activates.",
    "M5": "The mean of the five highest such similarities.",
    "R": "How well the two texts' similarities to the active words correlate.",
    "Q": "The length of all such similarities together. It grows with the size.",
    "P3": "The mean of the three closest pairs of active words.",
    "H": "Hausdorff's measure: how near the worst-matched active word comes.",
    "E": "One over the distance between the texts, on the words that only one activates.",
}
MAX_SIZE = 500
ACTIVE_LABELS = {"both": "Active for both", "first": "Only for the first", "second": "Only for the second"}


def settings(net: Network, address: Address) -> list[Choice | Number]:
    """The model, and then the thesis's settings, with only the values that this network allows."""
    layers = net.graph.layers
    layer = layers.get(address.get("layer", "")) or net.graph.layer()
    models = {name: line for name, line in MODELS.items() if has_senses(net.graph) or name not in NEED_SENSES}
    most = min(layer.depth, MAX_SIZE) if layer.entry["cut"] else MAX_SIZE
    schemes = schemes_of(net.graph)
    if most < DOMAIN_SIZE:
        del schemes["projection"]
    size_line = f"How many neighbours each word brings, up to {most}."
    return [
        Choice("model", "Model", models),
        layer_choice(layers, THESIS),
        Choice("scheme", "Scheme", schemes, THESIS),
        Number("size", "Size", size_line, min(SIZE, most), 1, most, model=THESIS),
        Choice("metric", "Metric", METRICS, THESIS),
    ]


def completed(address: Address) -> Address:
    """An address that has one of the thesis's settings, and names no model, means the thesis's."""
    implied = any(address.get(name) for name in ("layer", "scheme", "size", "metric"))
    return {"model": THESIS, **address} if implied else address


def view(net: Network, address: Address) -> View:
    model, *others = settings(net, address)
    chosen = model.value(address)
    if is_thesis := chosen == THESIS:
        chosen = NetworkModel(**{setting.name: setting.value(address) for setting in others})
    result = net.compare(address["first"], address["second"], model=chosen)
    if is_thesis:
        active = {role: [term.word for term in terms] for role, terms in active_terms(result).items()}
        story = Story(result, active, ACTIVE_LABELS)
    else:
        story = Story(result, near_words(result), NEAR_LABELS)
    reasons = {"Joined by": joined_by(result), "Set apart by": set_apart_by(result)}
    relation, evidence, terms = _relation(net, result)
    neighbours = net.neighbours(address["word"]) if address.get("word") else None
    notes = caveats(result.unknown, result.hidden, result.note)
    place, shares = standing(result), score_from(result)
    facts = {
        "result": result,
        "place": place,
        "reasons": reasons,
        "shares": shares,
        "story": story,
        "relation": relation,
        "evidence": evidence,
        "neighbours": neighbours,
    }
    details = [("Percentile", place), ("Measures", measures(result))]
    details += [(label, line) for label, lines in reasons.items() for line in lines]
    details += [("Score from", shares)]
    details += [("Senses", str(taken)) for taken in result.senses]
    details += [(story.labels[role], ", ".join(words)) for role, words in story.near.items()]
    details += [(f"Near {neighbours.reading.text}", ", ".join(neighbours.words))] if neighbours else []
    details += [("Relation", relation), *((f"Relation: {label}", line) for label, line in evidence)]
    details += [("Note", note) for note in notes]
    rows: list[tuple[Any, ...]] = [(label, line, None, None) for label, line in details if line]
    rows += [("Part", part.name, part.similarity, part.contribution) for part in result.parts]
    answer = result.first.text, result.second.text, result.model, result.score, result.verdict
    terms += [*result.first.words, *result.second.words, *result.unmatched[0], *result.unmatched[1]]
    terms += [term for link in story.links for term in (link.first, link.second, *link.path[::2])]
    return View(
        f"{result.first.text}  /  {result.second.text}",
        headline(result),
        facts,
        ("first", "second", "model", "score", "verdict", "reason", "detail", "measure", "adds"),
        [(*answer, *row) for row in rows or [("", "", None, None)]],
        None if result.score is None else partial(draw_story, story),
        notes,
        terms,
    )


def _relation(net: Network, result: Comparison) -> tuple[str, Labelled, list[str]]:
    """How two words or terms are related, or why that is not said; the evidence that `relate` prints; and its terms."""
    are_sentences = max(len(result.first.tokens), len(result.second.tokens)) > MAX_PHRASE_TOKENS
    if result.score is None or are_sentences or not (net.graph.manifest["corpus"] or has_senses(net.graph)):
        return "", [], []
    try:
        relation = net.relate(result.first.text, result.second.text)
    except InputError as error:
        return for_page(str(error)), [], []
    if relation.relation is None:
        return for_page(f"none is given; {relation.note}"), [], []
    lines = of_relation(replace(relation, note=for_page(relation.note)))
    evidence = [(label, line) for label, line in lines if line and label not in ("First", "Second")]
    return verdict(relation), evidence, [*relation.words, *(relation.link.path[::2] if relation.link else ())]
