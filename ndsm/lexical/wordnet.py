"""Opens a WordNet database, such as Debian's `wordnet-base`, with NLTK's reader."""

import io
import os
import warnings
from functools import cache
from pathlib import Path
from typing import Any

from ndsm_loader.errors import InputError, need_extra

USUAL_FOLDERS = ("/usr/share/wordnet", "/usr/local/WordNet-3.0/dict", "~/nltk_data/corpora/wordnet")
LEXICOGRAPHER_FILES = 45


def find_wordnet(folder: str | os.PathLike | None = None) -> Path:
    named = folder or os.environ.get("WNSEARCHDIR")
    for path in (Path(place).expanduser() for place in ([named] if named else USUAL_FOLDERS)):
        for inner in (path, path / "dict"):
            if (inner / "data.noun").is_file():
                return inner.resolve()
    where = f"in {named}" if named else "on this machine"
    raise InputError(f"There is no WordNet {where}. Give the folder that holds its data.noun with --wordnet.")


@cache
def open_wordnet(folder: Path) -> Any:
    need_extra("wordnet", "nltk")
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class Reader(WordNetCorpusReader):
        """Needs none of NLTK's own downloads, nor the `lexnames` file that Debian leaves out."""

        def map_wn(self, version: str = "wordnet") -> None:
            return None

        def open(self, file: str) -> Any:
            if file == "lexnames" and not (folder / file).exists():
                return io.StringIO("".join(f"{n} file{n} 0\n" for n in range(LEXICOGRAPHER_FILES)))
            return super().open(file)

    nltk.data.path.append(str(folder))  # NLTK reads only inside the folders on its path.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns that there are no other languages.
        return Reader(str(folder), None)
