"""How two words are related, with the evidence."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from ndsm.core.text.lexicon import Reading
from ndsm.display import html, text
from ndsm.results.reading import Labelled, caveats, read_as, reading_dict
from ndsm.results.report import frame
from ndsm.results.senses import ChosenSense, Link

if TYPE_CHECKING:
    import pandas as pd


MEANINGS = {
    "synonym": "{x} and {y} mean about the same",
    "antonym": "{x} and {y} are opposites",
    "hypernym": "{y} is broader than {x}",
    "hyponym": "{y} is narrower than {x}",
    "co-hyponym": "{x} and {y} are two of a kind",
    "meronym": "{y} is part of {x}",
    "holonym": "{x} is part of {y}",
    "related": "{x} and {y} go together in some other way",
    "unrelated": "{x} and {y} have little to do with each other",
}
SOURCES = {
    "senses": "the links between the two words' senses",
    "corpus": "how the corpus uses the two words",
    "senses and corpus": "the links between the two words' senses, and the corpus agrees",
    "vectors": "the senses' vectors and definitions; no link between them says so",
}


class Quotation(NamedTuple):
    """A kind of pattern that joins two words. In a directed kind, `second` is the broader."""

    kind: str
    first: str
    second: str
    times: int
    sentence: str
    source: str = ""

    def __str__(self) -> str:
        return f"{self.first}, {self.second}: {self.sentence}" + (f" ({self.source})" if self.source else "")


@dataclass(frozen=True)
class Relation:
    """How the second word is related to the first.

    Attributes
    ----------
    relation : str or None
        A label, `unsure`, or None for no answer.
    probability : float or None
        The likeliest label's. `probabilities` has every label's.
    words : tuple of str
        The two words or phrases, as they were read.
    source : str
        What speaks for the likeliest label: `senses` (a chain of WordNet's links), `corpus`, `senses and corpus`, or
        `vectors` (only the senses' vectors and definitions).
    link : Link or None
        That chain. `senses` has the sense at each of its ends.
    overruled : str
        A link that WordNet has, and that did not decide, such as one between rare senses.
    measures : dict
        APSyn, APAnt, SLQS, WeedsPrec and the baselines, where a corpus has both words.
    reasons : dict
        The features that add most to the likeliest label's log odds. `descriptions` puts each in words.
    patterns : tuple
        The patterns that join the two words in the corpus, each with a sentence.

    Examples
    --------
    >>> result = wiki.relate("dog", "animal")
    >>> result.relation, result.patterns[0].kind
    ('hypernym', 'hyponymy')
    >>> net.relate("wheel", "car").link.reason
    'a kind of wheel is part of car'
    """

    first: Reading
    second: Reading
    relation: str | None
    probability: float | None
    probabilities: dict[str, float] = field(default_factory=dict)
    measures: dict[str, float] = field(default_factory=dict)
    reasons: dict[str, float] = field(default_factory=dict)
    patterns: tuple[Quotation, ...] = ()
    note: str = ""
    descriptions: dict[str, str] = field(default_factory=dict)
    model: str = ""
    words: tuple[str, str] = ("", "")
    source: str = ""
    link: Link | None = None
    senses: tuple[ChosenSense, ...] = ()
    overruled: str = ""

    @property
    def unknown(self) -> list[str]:
        return list(dict.fromkeys(self.first.unknown + self.second.unknown))

    def to_dict(self) -> dict[str, Any]:
        texts = {"first": reading_dict(self.first), "second": reading_dict(self.second)}
        patterns = [quotation._asdict() for quotation in self.patterns]
        senses = {"link": self.link and asdict(self.link), "senses": list(map(asdict, self.senses))}
        return vars(self) | texts | senses | {"unknown": self.unknown, "patterns": patterns}

    def __repr__(self) -> str:
        return f"{verdict(self)}\n\n{text.labelled(of_relation(self))}"

    def _repr_html_(self) -> str:
        return html.page(verdict(self), of_relation(self))

    def to_frame(self) -> "pd.DataFrame":
        return frame(("relation", "probability"), list(self.probabilities.items()))


def verdict(result: Relation) -> str:
    if result.relation is None:
        return "No answer"
    if result.relation == "unsure":
        return f"unsure  (the likeliest is {next(iter(result.probabilities))}, {result.probability:.2f})"
    meaning = MEANINGS[result.relation].format(x=result.words[0], y=result.words[1])
    return f"{result.relation}  ({meaning}; probability {result.probability:.2f})"


def chain(link: Link) -> str:
    """A link's path, with an arrow for each step.

    >>> chain(Link("wheel", "car", "", ("wheel", "PART_OF>", "wheeled vehicle", "HYPERNYM<", "car")))
    'wheel -part of→ wheeled vehicle ←hypernym- car'
    """
    pieces = list(link.path)
    for index in range(1, len(pieces), 2):
        name = pieces[index][:-1].lower().replace("_", " ")
        pieces[index] = f"-{name}→" if pieces[index].endswith(">") else f"←{name}-"
    return " ".join(pieces)


def of_relation(result: Relation) -> Labelled:
    def listed(values: dict[str, float], digits: str) -> str:
        return ", ".join(f"{name} {value:{digits}}" for name, value in values.items())

    likely = {label: p for label, p in result.probabilities.items() if p >= 0.005}
    reasons = (f"{result.descriptions[name]} ({push:+.1f})" for name, push in result.reasons.items())
    return [
        ("First", read_as(result.first)),
        ("Second", read_as(result.second)),
        ("Decided by", SOURCES.get(result.source, "")),
        ("Link", f"{result.link.reason}: {chain(result.link)}" if result.link else ""),
        *(
            (chosen.text, f"{chosen.sense.name}: {chosen.sense.definition}".rstrip(": "))
            for chosen in result.senses
        ),
        ("Overruled", result.overruled),
        *((f"{q.kind.title()} ×{q.times}", str(q)) for q in result.patterns),
        ("Probabilities", listed(likely, ".2f")),
        ("Main evidence", "; ".join(reasons)),
        ("Measures", listed(result.measures, ".3g")),
        ("Model", result.model),
        *caveats(result.unknown, 0, result.note),
    ]
