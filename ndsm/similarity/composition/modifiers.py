"""Modifiers by their transformative degree, as in the thesis's Table 3.1."""

from collections.abc import Sequence

from ndsm.core.errors import check_range
from ndsm.core.messages import option
from ndsm.core.progress import stage
from ndsm.graph.graph import Graph
from ndsm.graph.texts import single_words
from ndsm.reading.offensive import hidden_words
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report
from ndsm.similarity.composition.observed import MIN_EXAMPLES, observed_phrases

DEGREES = ("high", "neutral", "low")
COLUMNS = ("modifier", "degree", "mse", "examples", "penalty", "note")


def modifiers(graph: Graph, words: Sequence[str], top: int) -> Report:
    """These words, or the `top` with most examples, by rising error. Each third of the list is one degree."""
    check_range(option("top"), top, 1, 10**6)
    examples, lexicon = observed_phrases(graph), graph.lexicon
    if words:
        chosen = dict(zip(words, single_words(graph.read(words)).tolist(), strict=True))
    else:
        chosen = {
            lexicon.names[word]: word
            for word in examples.commonest(top)
            if examples.counts[word] >= MIN_EXAMPLES
        }
    hidden = hidden_words(lexicon, list(map(lexicon.read, words))) & chosen.keys()
    fitted, unfitted = [], []
    with stage("Training the modifiers", len(chosen)) as advance:
        for text, word in chosen.items():
            if word < 0:
                unfitted.append((text, None, None, None, None, "not one known word"))
            elif not (function := examples.function(word, "ridge")):
                unfitted.append((lexicon.names[word], None, None, None, None, examples.lack(word)))
            elif text not in hidden:
                fitted.append(
                    (function.mse, lexicon.names[word], int(examples.counts[word]), function.penalty)
                )
            advance(1)
    rows = [
        (name, DEGREES[3 * rank // len(fitted)] if len(fitted) > 2 else None, mse, count, penalty, "")
        for rank, (mse, name, count, penalty) in enumerate(sorted(fitted))
    ]
    facts = {
        "Degree": "the thirds of this list; a lower error is a higher degree",
        "Hidden": hidden_note(len(hidden), can_show=False),
    }
    return Report(COLUMNS, [*rows, *unfitted], facts)
