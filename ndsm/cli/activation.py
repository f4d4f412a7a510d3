"""Commands that list the words near a text, and the chains between words."""

from typing import Any

from ndsm.cli.adapter import Session, command
from ndsm.core.errors import InputError
from ndsm.core.messages import notice
from ndsm.display.text import labelled
from ndsm.network import Network
from ndsm.results.neighbourhood import of_neighbourhood


@command(
    Network.neighbours,
    words='Words, phrases in quotation marks, or a sum: "king - man + woman".',
    minus="A word to subtract from each text. Repeatable.",
)
def neighbours(session: Session, words: list[str], *, minus: list[str] | None = None, **options: Any) -> None:
    """List the words nearest to a word, a phrase or a sum of words."""
    if {"+", "-"} & set(words[1:-1]):  # This is a sum without its quotation marks.
        words = [" ".join(words)]
    by_word = session.net.neighbours(words, minus=minus or (), **options)
    results = by_word.values()
    if all(result.note and not result for result in results):
        raise InputError(f"There are no neighbours: {'; '.join(result.note for result in results)}.")
    if session.as_json:
        for result in results:
            notice(labelled(of_neighbourhood(result)))
    lists = {word: [member._asdict() for member in result] for word, result in by_word.items()}
    session.show(lists if len(words) > 1 else lists[words[0]], "\n\n".join(map(str, results)))


@command(Network.activate)
def activate(session: Session, text: str, **options: Any) -> None:
    """List the words that a text activates under a scheme."""
    session.show(session.net.activate(text, **options))


@command(
    Network.cypher, scheme="compare, neighbours, sense, relate, a scheme's name, or your own .cypher file."
)
def cypher(session: Session, scheme: str, texts: list[str], **options: Any) -> None:
    """Print a statement that compares, relates or activates texts, for pasting into Neo4j Browser."""
    session.show(session.net.cypher(scheme, *texts, **options))


@command(Network.path, top="How many chains to give.")
def path(session: Session, first: str, second: str, **options: Any) -> None:
    """Give the strongest chains of neighbours between two words."""
    session.show(session.net.path(first, second, **options))
