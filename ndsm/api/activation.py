"""The words near a text, and the chains between words."""

from collections.abc import Iterable
from typing import Any, Unpack, overload

from ndsm.activation.custom import SchemeLike
from ndsm.activation.neighbours import activate, neighbours
from ndsm.activation.paths import Paths, strongest_paths
from ndsm.api.base import NetworkBase
from ndsm.browser.cypher import Cypher
from ndsm.results.neighbourhood import Neighbourhood
from ndsm.similarity.options import ActivationOptions, QueryOptions, activation_of, allow
from ndsm_loader.messages import command


class ActivationMethods(NetworkBase):
    @overload
    def neighbours(  # type: ignore[overload-overlap]
        self, words: str, top: int = ..., *, layer: str | None = ..., show_offensive: bool = ...
    ) -> Neighbourhood: ...
    @overload
    def neighbours(
        self, words: Iterable[str], top: int = ..., *, layer: str | None = ..., show_offensive: bool = ...
    ) -> dict[str, Neighbourhood]: ...
    def neighbours(
        self,
        words: str | Iterable[str],
        top: int = 10,
        *,
        layer: str | None = None,
        show_offensive: bool = False,
    ) -> Any:
        """The nearest words to a word or phrase; for several, a dict of each to its own."""
        texts = [words] if isinstance(words, str) else list(dict.fromkeys(words))
        found = neighbours(self.graph, list(map(self.read, texts)), top, layer, show_offensive)
        return found[0] if isinstance(words, str) else dict(zip(texts, found, strict=True))

    def activate(
        self, text: str, *, show_offensive: bool = False, **options: Unpack[ActivationOptions]
    ) -> Neighbourhood:
        """The words that a text activates, under a `scheme`, `size`, `layer`, `w_act` and `head`."""
        chosen = activation_of(options, command("activate"))
        return activate(chosen.activator(self.graph), self.read(text), chosen.head, show_offensive)

    def cypher(self, scheme: SchemeLike, *texts: str, **options: Unpack[QueryOptions]) -> Cypher:
        """The query that a scheme runs for these texts."""
        allow(options, command("cypher"), QueryOptions.__annotations__)
        chosen = activation_of({**options, "scheme": scheme}, command("cypher"))
        return Cypher.of(chosen.activator(self.graph), self.graph.read(texts), chosen.head)

    def path(
        self, first: str, second: str, *, top: int = 3, layer: str | None = None, show_offensive: bool = False
    ) -> Paths:
        """The strongest chains of neighbours between two words."""
        return strongest_paths(self.graph, first, second, top, layer, show_offensive)
