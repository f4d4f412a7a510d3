"""The view that follows activation from some cues, step by step."""

from functools import partial

import numpy as np

from ndsm.activation.dynamics import converged
from ndsm.activation.edges import kinds_of
from ndsm.activation.spreading import Spreader
from ndsm.apps.explorer.drawing import Box, Canvas, Drawing, Line, free_places, settle
from ndsm.apps.explorer.view import LAYER_LINES, Address, Choice, Number, View, caveats
from ndsm.network import Network
from ndsm.results.spreading import Spread

TEXTS = {"cues": "Cues, with commas between"}
EXAMPLES = (
    ("bed, rest, tired, dream",),
    ("cottage, swiss, cake",),
    ("doctor",),
    ("river, money",),
    ("fire",),
)
KIND_LINES = LAYER_LINES | {
    "compound": "Words that make a compound or a set phrase together.",
    "definition": "From a word to the words of its definitions.",
    "link": "The links between the words' senses.",
    "antonym": "From a word to its opposites.",
}
FAINTEST_EDGE = 0.5
MEANINGS = {
    "cue": "a cue",
    "answer": "an answer; darker is more active",
    "via": "on the way",
    "flow": "carries activation",
}


def settings(net: Network, _address: Address) -> list[Choice | Number]:
    kinds = {kind: KIND_LINES.get(kind, "") for kind in kinds_of(net.graph)}
    return [
        Choice("along", "Edges", {"": "The mix of edges that best predicts free associates.", **kinds}),
        Number("steps", "Steps", "How many times activation moves.", 2, 1, 10),
        Number("retention", "Retention", "The share that a word keeps at each step.", 0.5, 0, 1, 0.05),
        Number("decay", "Decay", "The share of all activation that is lost at each step.", 0, 0, 1, 0.05),
        Number("top", "Answers", "How many of the most active words to show.", 8, 1, 15),
    ]


def view(net: Network, address: Address) -> View:
    options = {setting.name: setting.value(address) for setting in settings(net, address)}
    cues = [cue for cue in address["cues"].split(",") if cue.strip()]
    top, options["along"] = options.pop("top"), options["along"] or None
    spread = net.spread(cues, top=top, **options)
    course = _converging(Spreader(net.graph, **options), spread) if spread else {}
    last = options["steps"]
    step = Number("step", "Step", "", last, 0, last).value(address)
    headings = [_heading(spread, course, at, last) for at in range(last + 1)]
    values = {word: [f"{value:.2f}" for value in course[word]] for word in spread.words}
    notes = caveats(spread.unknown, spread.hidden, spread.note)
    header = ("cues", "model", "word", "weight", "paths", *(f"step {at}" for at in range(last + 1)))
    rows = [
        (address["cues"], spread.model, word, course[word][step], paths, *course[word], step, " ".join(notes))
        for word, _, paths in spread.rows()
    ]
    return View(
        f"Spreading from {', '.join(spread.cues)}",
        f"{headings[step]}  ({spread.model})",
        {"found": spread, "values": values, "step": step, "last": last, "headings": headings},
        (*header, "at step", "note"),
        rows,
        partial(_draw, spread, course, free_places(spread.to_networkx()), step) if spread else None,
        notes,
        list(course),
    )


def _heading(result: Spread, course: dict[str, np.ndarray], step: int, last: int) -> str:
    """The answers are chosen at the last step, so an earlier step's heading speaks only of them."""
    if not result:
        return "No answer"
    if step == last:
        return f"Most active at step {step}: {result.words[0]}"
    leader = max(result.words, key=lambda word: course[word][step])
    return f"Most active answer at step {step}: {leader if course[leader][step] else 'none yet'}"


def _converging(spreader: Spreader, spread: Spread) -> dict[str, np.ndarray]:
    """Each word's weight at every step, so that the last step shows the answer. `course` only sums the cues."""
    ids = spreader.graph.lexicon.ids
    words = [ids[word] for word in spread.course]
    weights = converged(spreader.dynamics.course((ids[cue],))[:, words] for cue in spread.cues)
    return dict(zip(spread.course, weights.T, strict=True))


def _tints(values: np.ndarray, full: float, least: float = 0) -> list[float]:
    """Activations span orders of magnitude, so a tint follows the square root. Any at all has the `least`."""
    return np.clip(np.sqrt(values / (full or 1)), least * (values > 0), 1).round(2).tolist()


def _draw(
    spread: Spread, course: dict[str, np.ndarray], places: dict[str, np.ndarray], step: int, canvas: Canvas
) -> Drawing:
    full = max(levels.max() for word, levels in course.items() if word not in spread.cues)
    boxes = {}
    for word, levels in course.items():
        role = "cue" if word in spread.cues else "answer" if word in spread.words else "via"
        boxes[word] = Box.of(canvas, word, role)
        boxes[word].levels = () if role == "cue" else _tints(levels, full)
    settle(canvas, boxes, places)
    carried: dict[tuple[str, str, str], np.ndarray] = {}
    for at, source, target, kind, activation in spread.flows:
        carried.setdefault((source, target, kind), np.zeros_like(course[source]))[at] = activation
    most = max((flow.activation for flow in spread.flows), default=0)
    lines = [
        Line(
            boxes[source].border(boxes[target]),
            boxes[target].border(boxes[source]),
            "flow",
            directed=True,
            hint=f"{source} to {target}: {kind}",
            levels=_tints(levels, most, FAINTEST_EDGE),
        )
        for (source, target, kind), levels in carried.items()
    ]
    return Drawing(canvas, MEANINGS, list(boxes.values()), lines, step=step)
