"""Every cell of a user's table is used, passed through, or named in a notice."""

import re
from collections.abc import Callable
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.apps.fluency.lists import read_lists
from ndsm.apps.fluency.schemes import read_spellings, read_subcategories
from ndsm.apps.stimuli.matching import Norms
from ndsm.core.io.glossaries import read_glossary, read_texts
from ndsm.core.io.inputs import as_list, open_table
from ndsm.core.io.responses import read_norms
from ndsm.evaluation.rated import load_rated


def matching_norms(net, path):
    with open_table(path, ("word",)) as table:
        return Norms.read(net.graph, table).columns


class Reader(NamedTuple):
    """`header` has the columns that it looks for, with `#` after one of numbers."""

    header: str
    read: Callable


READERS = {
    "pairs": Reader("word1 word2", lambda net, path: net.score(path).values.tolist()),
    "ratings": Reader("word1 word2 rating#", lambda _, path: load_rated("pairs", path).items),
    "strengths": Reader("cue response strength#", lambda _, path: read_norms(path)),
    "trials": Reader("cue R1 R2", lambda _, path: read_norms(path)),
    "fluency by response": Reader("id item", lambda _, path: read_lists(path)),
    "fluency by list": Reader("id item1 item2", lambda _, path: read_lists(path)),
    "scheme": Reader("subcategory item", lambda _, path: read_subcategories(path)),
    "spellings": Reader("correct incorrect", lambda _, path: read_spellings(path)),
    "cues": Reader("cue1 cue2", lambda net, path: net.spread_table(path).rows),
    "word norms": Reader("word", lambda net, path: net.norms(path).rows),
    "matching norms": Reader("word AoA#", matching_norms),
    "glossary": Reader("term synonyms", lambda _, path: read_glossary(path)),
    "queries": Reader("query", lambda _, path: read_texts(path)),
    "word list": Reader("word", lambda _, path: as_list(path)),
}
EXTRA_COLUMNS = st.lists(st.sampled_from(["remark", "Zeit#", "group", "sd#"]), max_size=2, unique=True)


def unique_cell(title, line, index):
    return f"0.{line}{index}5" if title.endswith("#") else f"zq{'abcdefghij'[line]}{'abcdefghij'[index]}x"


@pytest.mark.parametrize("reader", READERS.values(), ids=READERS)
@settings(max_examples=40)
@given(data=st.data(), headed=st.booleans(), separator=st.sampled_from(",;\t"))
def test_every_cell_is_used_passed_through_or_named(toy, tmp_path, caplog, reader, data, headed, separator):
    titles = data.draw(st.permutations(reader.header.split() + data.draw(EXTRA_COLUMNS)))
    gaps = st.sampled_from([None] * 6 + ["", "NA"])
    rows = {
        line: [
            unique_cell(title, line, index) if (gap := data.draw(gaps)) is None else gap
            for index, title in enumerate(titles)
        ]
        for line in range(1 + headed, data.draw(st.integers(3, 7)))
    }
    header = [title.rstrip("#") if headed else f"column{index}" for index, title in enumerate(titles, 1)]
    path = tmp_path / "table.csv"
    path.write_text("\n".join(map(separator.join, [header] * headed + list(rows.values()))))
    caplog.clear()
    try:
        result = repr(reader.read(toy, path))
    except InputError as error:
        assert path.name in str(error)
        return
    told = caplog.text + result
    lines = {
        int(line)
        for lines in re.findall(r"(?:line |left out \()(\d[\d, ]*)", told)
        for line in re.findall(r"\d+", lines)
    }
    unused = re.findall(r"\w+", " ".join(re.findall(r"not used: (.*)", told)))
    lost = [
        cell
        for line, cells in rows.items()
        for title, cell in zip(header, cells, strict=True)
        if cell not in ("", "NA")
        and cell.lstrip("0.") not in told
        and line not in lines
        and title not in unused
    ]
    assert not lost
