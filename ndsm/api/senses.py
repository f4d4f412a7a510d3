"""A word's senses."""

from ndsm.api.base import NetworkBase
from ndsm.apps.thesaurus import usage
from ndsm.core.errors import InputError
from ndsm.core.messages import option
from ndsm.reading.inventory import has_senses, need_senses
from ndsm.results.report import Report
from ndsm.similarity.specs import LayerName


class SenseMethods(NetworkBase):
    def senses(
        self,
        word: str | None = None,
        *,
        context: str | None = None,
        layer: LayerName | None = None,
        show_offensive: bool = False,
    ) -> Report:
        """A word's senses, from the likeliest down; or, with no word, the likeliest sense of each word of a text.

        Parameters
        ----------
        word : str, optional
            A word or a phrase. `book/v` asks for one part of speech: n, v, adj or adv.
        context : str, optional
            A text that has the word. The rest of it weights the senses, and so does the encoder if there is one.
        layer : str, optional
            Instead, group the word's neighbours in this layer into senses. A network that was built without
            senses always does that, over all its main layers by default.
        show_offensive : bool
            List offensive synonyms too.

        Returns
        -------
        Report
            A row for each sense, with its `name`, `pos`, `probability`, other `words` and `definition`; or for
            each group, its `size` and `words`. With no word, a row for each `word`, whose `note` says if its
            sense is in doubt.

        Examples
        --------
        >>> net.senses("bank", context="we sat on the river bank")[0]["definition"]
        'sloping land (especially the slope beside a body of water)'
        >>> net.senses(context="she hates the red tape")["word"]
        ['hates', 'red tape']
        """
        if context is not None or show_offensive:
            asked = option("context" if context is not None else "show_offensive")
            need_senses(self.graph, asked)
            if layer:
                raise InputError(
                    f"{asked} has no effect with {option('layer')}, which groups a word's neighbours."
                )
        if word is not None and (layer or not has_senses(self.graph)):
            return usage.senses(self.graph, word, layer)
        from ndsm.reading.sense_table import senses_in, senses_of  # SciPy loads only now.

        if word is not None:
            return senses_of(self.graph, word, context, show_offensive)
        if context is None:
            raise InputError(f"Give a word, or a text as {option('context')}, or both.")
        return senses_in(self.graph, context)
