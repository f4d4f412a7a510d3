"""Opens WordNet with NLTK's reader, for the baselines."""

import io
import os
from functools import cache
from pathlib import Path
from typing import Any

from ndsm.core.errors import InputError, need_extra
from ndsm.core.messages import option
from ndsm.core.store.senses import CATEGORIES
from ndsm.core.wordnet.database import wordnet_folder


def find_wordnet(folder: str | os.PathLike | None = None) -> Path:
    """The folder given, or the one in WNSEARCHDIR, or else ndsm's own copy."""
    named = folder or os.environ.get("WNSEARCHDIR")
    if not named:
        return wordnet_folder()
    for path in (Path(named).expanduser(), Path(named, "dict").expanduser()):
        if (path / "data.noun").is_file():
            return path.resolve()
    raise InputError(
        f"There is no WordNet in {named}. {option('wordnet')} is the folder that holds its data.noun."
    )


@cache
def open_wordnet(folder: Path) -> Any:
    need_extra("wordnet", "nltk")
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        """Needs none of NLTK's own downloads, nor the `lexnames` file that most copies leave out."""

        def map_wn(self, version: str = "wordnet") -> None:
            return None

        def open(self, file: str) -> Any:
            if file == "lexnames" and not (folder / file).exists():
                return io.StringIO("".join(f"{number} {name} 0\n" for number, name in enumerate(CATEGORIES)))
            return super().open(file)

    nltk.data.path.append(str(folder))  # NLTK reads only inside the folders on its path.
    return Reader(str(folder), False)  # It warns if the reader of other languages is None.
