"""Modifiers by their transformative degree, as in the thesis's Table 3.1."""

from collections.abc import Sequence

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.lexical.offensive import hidden_words
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report
from ndsm.similarity.composition.observed import LEAST_EXAMPLES, observed_phrases
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.messages import option
from ndsm_loader.progress import stage

TOP = 60
DEGREES = ("high", "neutral", "low")
COLUMNS = ("modifier", "degree", "mse", "examples", "penalty", "note")


def modifiers(graph: Graph, words: Sequence[str] = (), top: int | None = None) -> Report:
    """These words, or the `top` with most examples, by rising error. Each third of the list is one degree."""
    if words and top is not None:
        raise InputError(f"{option('top')} cannot be used with a list of words.")
    top = TOP if top is None else top
    check_range(option("top"), top, 1, 10**6)
    examples, names = observed_phrases(graph), graph.lexicon.names
    readings = {word: graph.lexicon.read(word).content for word in words}
    lacking = [
        (word, "not one known word")
        for word, tokens in readings.items()
        if len(tokens) != 1 or tokens[0].word is None
    ]
    chosen = [tokens[0].id for tokens in readings.values() if len(tokens) == 1 and tokens[0].word]
    if not words:
        most = np.argsort(-examples.counts, kind="stable")[:top]
        chosen = most[examples.counts[most] >= LEAST_EXAMPLES].tolist()
    hidden = hidden_words(graph.lexicon, list(map(graph.lexicon.read, words))) & {
        names[word] for word in chosen
    }
    chosen = [word for word in chosen if names[word] not in hidden]
    fitted = []
    with stage("Training the modifiers", len(chosen)) as advance:
        for word in chosen:
            if function := examples.function(word, "ridge"):
                fitted.append((function.mse, names[word], int(examples.counts[word]), function.penalty))
            else:
                lacking.append((names[word], examples.lack(word)))
            advance(1)
    rows = [
        (name, DEGREES[3 * place // len(fitted)] if len(fitted) > 2 else None, mse, count, penalty, "")
        for place, (mse, name, count, penalty) in enumerate(sorted(fitted))
    ]
    unfitted = [(name, None, None, None, None, note) for name, note in lacking]
    facts = {
        "Degree": "the thirds of this list; a lower error is a higher degree",
        "Hidden": hidden_note(len(hidden), can_show=False),
    }
    return Report(COLUMNS, [*rows, *unfitted], facts)
