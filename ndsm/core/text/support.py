"""What a language lacks, and a user's own stop list."""

from collections.abc import Iterator

import regex

from ndsm.core.io.inputs import ListLike, numbered_entries
from ndsm.core.messages import option
from ndsm.core.text.dictionaries import has_frequencies, has_lemmas
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tokens import respell


def read_stop_words(source: ListLike, encoding: str, normaliser: Normaliser) -> set[str]:
    """Words between spaces, commas or line ends. A comment starts with # or, as in Snowball's lists, with |."""
    lines = (regex.sub(r"\|.*|^#.*|\s#.*", "", entry) for _, entry in numbered_entries(source, encoding))
    return {word for line in lines for word in regex.findall(r'[^\s,;"]+', normaliser.fold(respell(line)))}


def language_notes(normaliser: Normaliser) -> Iterator[str]:
    """A note for a build's summary, if the language lacks anything."""
    language, rules = normaliser.language, normaliser.rules
    lacks = {
        "lemmatiser, so words keep their forms": normaliser.lemmas and not has_lemmas(language),
        f"stop list, which {option('stop_words')} can supply": rules.stop <= rules.articles,
        "list of negations": not rules.negations,
        "general word frequencies": not has_frequencies(language),
        "list of offensive words, so none is hidden": not rules.offensive,
    }
    if lacked := [f"no {what}" for what, lacking in lacks.items() if lacking and not rules.verbatim]:
        yield f"The language {language!r} has {'; '.join(lacked)}."
