"""Removes what is not prose from a formatted document: cross-references, paths, labels and licence notices."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ndsm_loader.documents.passages import GAP, Passage, ends_sentence

MAX_LABEL_WORDS, MAX_LABEL_REPEATS = 3, 10
"""A document keeps only the first ten uses of a label of up to three words, such as "Note" or a column's title."""
_PARTS = """section chapter table figure fig example appendix listing equation
    abschnitt kapitel tabelle abbildung abb beispiel anhang chapitre tableau exemple annexe
    sección capítulo tabla figura ejemplo sezione capitolo tabella esempio seção tabela exemplo
    hoofdstuk tabel figuur раздел глава таблица рисунок""".split()
_REFERENCE = rf"(?:{'|'.join(part.title() for part in _PARTS)})\.?\s(?:[A-Z]\.)?\d+(?:[.-]\d+)"
_CAPTION = re.compile(rf"^{_REFERENCE}*(?:[.:]\s|$)")
_ADDRESS = re.compile(rf"\b{_REFERENCE}+|(?<![\w/.:<])(?:~|\.\.?)?(?:/[\w.*+@-]*[\w*]){{2,}}/?")
"""A numbered part of the document, or a file's path. "Section 230" and "Chapter 11" may be names, and stay."""
_NOTICE = re.compile(
    r"""(?:Copyright\s*(?:©|\(c\))?|©)\s*\d{4}.{0,300}$
    | This\s\w+\sis\sfree\ssoftware[:;]\syou
    | This\s(?:\w+\s)?is\sdistributed\sin\sthe\shope\sthat
    | Permission\s(?:is\shereby\sgranted|is\sgranted\sto\scopy|to\suse,\scopy)
    | The\sabove\scopyright\snotice\sand
    | This\s(?:\w+\s)?is\slicensed\sunder\s(?:a|the)\sCreative\sCommons
    | Licensed\sunder\sthe\sApache\sLicense
    | TH(?:E|IS)\sSOFTWARE\sIS\sPROVIDED""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
"""How a copyright line starts, and the paragraphs of the common licences' notices."""


def without_apparatus(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield one document's passages. A passage that is wholly left out has an empty text."""
    labels = Counter[str]()
    for passage in passages:
        text = _ADDRESS.sub(GAP, _CAPTION.sub("", passage.text))
        if len(text.split(maxsplit=MAX_LABEL_WORDS)) <= MAX_LABEL_WORDS and not ends_sentence(text):
            labels[text] += 1
        is_prose = (
            any(map(str.isalpha, text)) and labels[text] <= MAX_LABEL_REPEATS and not _NOTICE.match(text)
        )
        yield passage._replace(text=text if is_prose else "")
