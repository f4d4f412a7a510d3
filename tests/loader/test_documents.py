"""From folders and documents to passages. These need no server."""

import gzip
import json
import textwrap
import zipfile

import pandas as pd
import polars as pl
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.core.messages import at_shell
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.documents import converter


def passages(corpus, **settings):
    found = Corpus(Recipe(corpus=corpus, **settings)).passages()
    return [part._replace(text=" ".join(part.text.split())) for whole in found for part in whole.paragraphs()]


def texts(corpus, **settings):
    return [passage.text for passage in passages(corpus, **settings)]


def summary(corpus, **settings):
    reading = Corpus(Recipe(corpus=corpus, **settings))
    list(reading.passages())
    return "\n".join(reading.skipped + reading.notes)


@pytest.fixture
def folder(tmp_path):
    """Writes files, given by name, and returns the folder that holds them."""

    def write(files):
        for name, data in files.items():
            path = tmp_path / "corpus" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / "corpus"

    return write


def test_links_are_followed_once_and_loops_are_not(folder, tmp_path):
    root = folder({"a.txt": "Cats purr.", "../elsewhere/b.txt": "Dogs bark.", "../private.txt": "Not this."})
    for name, target in {
        "more": "../elsewhere",
        "same": "../elsewhere",
        "self": ".",
        "up": "..",
        "x": "no",
    }.items():
        (root / name).symlink_to(target)
    (tmp_path / "elsewhere/back").symlink_to(root)
    assert [(p.source, p.text) for p in passages(root)] == [
        ("a.txt", "Cats purr."),
        ("more/b.txt", "Dogs bark."),
    ]
    assert "repeats and loops, 4" in summary(root)
    assert "x: it is a broken link" in summary(root)
    assert texts([root, root / "a.txt", tmp_path / "elsewhere"]) == ["Cats purr.", "Dogs bark."]


def test_frames_and_series_give_their_texts():
    columns = {"id": [1, 2, 3], "Text": ["Cats purr.", None, "Dogs bark."]}
    frame = pd.DataFrame(columns)
    for corpus in (frame, pl.DataFrame(columns), frame["Text"], pl.Series(columns["Text"])):
        assert [(p.line, p.text) for p in passages(corpus)] == [(1, "Cats purr."), (3, "Dogs bark.")]
        assert "rows with no text, 1" in summary(corpus)
    with pytest.raises(InputError, match=r"column.*id, story"):
        texts(frame.rename(columns={"Text": "story"}))
    with pytest.raises(InputError, match="'id' of the DataFrame holds numbers"):
        texts(frame[["id"]])


@pytest.mark.parametrize(
    "names",
    [["txets", "corpsu"], ["My Corpsu", "old notes"], ["old notes", "My Corpus"], ["~/no such/place"]],
)
def test_mistyped_folders_are_not_texts(tmp_path, monkeypatch, names):
    (tmp_path / "My Corpus").mkdir()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="no file or folder"):
        texts(names)
    assert texts(["cat and dog", "cow and/or pig"]) == ["cat and dog", "cow and/or pig"]


def test_json_lines_under_any_name(folder):
    lines = b'{"id": 1, "text": "Cats purr."}\n\n{"id": 2, "text": "Dogs bark."}\n'
    root = folder({"a.json": lines, "b.json.gz": gzip.compress(lines), "package.json": '{\n "name": "x"\n}'})
    assert [(p.line, p.text) for p in passages(root)] == [(1, "Cats purr."), (3, "Dogs bark.")] * 2
    assert "package.json: it is not JSON Lines" in summary(root)


def test_a_multiword_token_is_recorded_with_its_words(folder):
    root = folder({"a.conllu": "# x\n1\tIt\tit\n2-3\tdoesn't\t_\n2\tdoes\tdo\n3\tn't\tnot\n3.1\tgo\tgo\n"})
    corpus = Corpus(Recipe(corpus=root))
    assert [(p.line, p.text) for p in corpus.passages()] == [(2, "It doesn't")]
    assert corpus.given_parts == {("doesn't", ("do", "not")): 1}


def test_options_with_no_effect_are_refused(folder):
    root = folder({"a.txt": "Cats purr.", "b.pdf": pdf([[(72, 700, "Dogs bark.")]])})
    for corpus, name in (
        (root, "column"),
        (["A cat."], "column"),
        (["A cat."], "encoding"),
        (root / "b.pdf", "encoding"),
    ):
        with pytest.raises(InputError, match=f"{name}.*no effect"):
            texts(corpus, **{name: "cp1252"})


@pytest.mark.parametrize(
    "text",
    [
        "猫喜欢吃鱼，狗喜欢啃骨头。我家的猫每天睡很久。",
        "今日は公園へ散歩に行きました。",
        "วันนี้เราไปเดินเล่นที่สวนสาธารณะ อากาศดีมาก",
    ],
)
def test_text_without_spaces_is_refused(folder, text):
    for corpus in ([text + "."], folder({"a.txt": text}), folder({"b.html": f"<p>{text}"}) / "b.html"):
        with at_shell(), pytest.raises(InputError, match=r"--tagger.*--tokenised"):
            texts(corpus)


def test_spaced_and_quoted_scripts_are_read():
    for text in (
        "猫 喜欢 吃 鱼 。",
        "오늘 우리는 공원에 산책하러 갔습니다.",
        "In Chinese, the state's name is 中华人民共和国.",
    ):
        assert texts([text]) == [text]


def test_each_encoding_error_names_its_file(folder):
    root = folder({"a.txt": "The café.", "b.txt": "The café’s.".encode("cp1252"), "c.txt": "Plain."})
    with pytest.raises(InputError, match=r"b\.txt is not utf-8"):
        texts(root)
    with pytest.raises(InputError, match=r"a\.txt is UTF-8"):
        texts(root, encoding="cp1252")
    assert texts([root / "b.txt", root / "c.txt"], encoding="cp1252") == ["The café’s.", "Plain."]
    with pytest.raises(InputError, match="is UTF-8"):
        texts(folder({"d.txt": "Café crème. ".encode() + b"\x92"}) / "d.txt", encoding="latin-1")


@pytest.mark.parametrize(
    ("language", "text", "right"),
    [
        (
            "en",
            "The treat-\nment of a car-\npet, a car and a pet.",
            "The treatment of a carpet, a car and a pet.",
        ),
        ("en", "The in\u00ad\nformation is suf-\n  ﬁcient.", "The information is sufﬁcient."),
        ("en", "A well-\nknown IL-\n6 is long-\nterm.", "A well-known IL-6 is long-term."),
        (
            "en",
            "The day-to-\nday, anti-\nAmerican, DNA-\nbinding.",
            "The day-to-day, anti-American, DNA-binding.",
        ),
        ("en", "Both pre-\nand post-war.", "Both pre- and post-war."),
        ("en", "A table-\nspace, or tablespaces.", "A tablespace, or tablespaces."),
        ("en", "An e-\nmail is an e-mail.", "An e-mail is an e-mail."),
        (
            "de",
            "Die Ein-\nund Ausgabe der Kernel-\npaketquelle.",
            "Die Ein- und Ausgabe der Kernelpaketquelle.",
        ),
    ],
)
def test_broken_words_are_mended_and_real_hyphens_stay(language, text, right):
    assert texts([text], language=language) == [right]


def test_another_file_is_evidence_and_lines_keep_their_numbers(folder):
    root = folder({"a.txt": "A wall-\npaper.\nIt sank.\n\n\nIt rose.", "b.txt": "Our wall-paper."})
    assert [(p.line, p.text) for p in passages(root / "a.txt")] == [
        (1, "A wallpaper. It sank."),
        (6, "It rose."),
    ]
    assert texts(root)[0] == "A wall-paper. It sank."


@given(st.integers(14, 60))
def test_wrapping_keeps_compounds(width):
    text = "A state-of-the-art, user-defined, read-only check of self-esteem in so-called real-time, T-cell trials."
    assert texts([textwrap.fill(text, width)]) == [text]


def test_addresses_and_entities_make_no_words():
    text = "See https://a.org/x_(y)?q=1&amp;r=2, www.b.com or jo.x@c.co.uk. "
    text += "AT&T;&nbsp;caf&eacute; &amp;amp; <b>t</b>ea<br />a<b."
    assert texts([text]) == ["See ⋯, ⋯ or ⋯. AT&T; café & tea a<b."]
    assert texts(["A \x1b[32mgreen\x1b[0m log."]) == ["A green log."]
    assert texts(["Go to www.b.com ."], tokenised=True) == ["Go to www.b.com ."]


GUIDE = [
    "Partial indexes",
    "An index covers some rows of a table.",
    "First item",
    "Second item",
    "Left",
    "Right",
]
HTML = """<!DOCTYPE html><html><head><title>Site</title><style>p {color: red}</style></head>
<body class="has-sidebar"><header>Our site</header><nav>Home page</nav><div class="nav-content">
<div class="toc">Contents <a href="#a">Partial indexes</a></div><ul><li><a href="b.html">Next page</a></ul>
<h1>11.8. Partial indexes<a class="headerlink" href="#a">#</a></h1>
<p>An <em>in</em>dex covers<!-- not --> <a href="c.html">some
rows</a> of a <code>table</code>.<sup><a href="#n">1</a></sup><script>var x</script>
<pre>CREATE INDEX</pre><p><code>DROP INDEX</code><p hidden>Unseen<ul><li>First item<li>Second item</ul>
<table><tr><td>Left<td>Right</table></div><footer>Made by us</footer></body></html>"""
MARKDOWN = """---
title: Site
---
# Partial indexes {#a}

An *index* covers [some
rows](c.html) of a `table`.[^1] ![picture](a.png)

```sql
CREATE INDEX
```

- First item
- Second item
- [Next page](b.md)

| Left | Right |
|---|---|

[^1]: <https://example.org>
"""
RST = """.. _label:

Partial indexes
===============

An *index* covers :term:`some rows <row>` of a :class:`~table`.

.. toctree::
   :maxdepth: 2

   other page

.. code-block:: sql

   CREATE INDEX

.. include:: other.txt

.. function:: create(name, \\
                     unique)
   :noindex:

   * First item
   * Second item

====  =====
Left  Right
====  =====
"""


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.mark.parametrize(
    ("name", "markup", "line"),
    [("a.HTM", HTML, 5), ("page", HTML, 5), ("a.md", MARKDOWN, 6), ("a.rst", RST, 6)],
)
def test_markup_gives_its_running_text(folder, name, markup, line):
    for ending in ("\n", "\r\n"):
        found = passages(folder({name: markup.replace("\n", ending)}))
        assert [passage.text for passage in found] == GUIDE
        assert (found[1].source, found[1].line) == (name, line)
        assert [passage.opens for passage in found] == [True] + [False] * 5


def test_a_page_is_read_in_the_encoding_that_it_names(folder):
    page = '<meta charset="iso-8859-1"><p>The café’s.'
    root = folder({"a.html": page.encode("cp1252"), "b.html": page, "c.html": "<p>The café’s."})
    assert texts(root) == ["The café’s."] * 3
    assert "d.html: it is not in the encoding" in summary(
        folder({"d.html": b'<meta charset="utf-8">caf\xe9.'})
    )


CONLL = "1\tCats\tcat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tpurr\tpurr\tVERB\t_\t_\t0\troot\t_\t_\n"
OTHER_FORMATS = {
    **{f"a.{suffix}": "Cats purr." for suffix in "obo owl tbx n3 xml vrt tmx xliff made-up".split()},
    "a.conll": CONLL,
    "a.json": '{"graphs": [{"nodes": []}]}',
    "conll.txt": f"# text = Cats purr\n{CONLL}",
    "entities.txt": "EU NNP B-NP B-ORG\nrejects VBZ B-VP O\nit PRP B-NP O\n. . O O\n",
    "vertical": '<doc n="1">\n<s>\nCats\tNNS\tcat\npurr\tVVP\tpurr\n</s>\n',
    "brown.txt": "The/at cats/nns purr/vb ./.\n",
    "claws.txt": "The_AT cats_NN2 purr_VV0 ._.\n",
    "terms.txt": '<?xml version="1.0"?><martif><term>fever</term></martif>',
    "ontology": "format-version: 1.2\n\n[Term]\nname: fever\n",
    "list.txt": '[{"text": "Cats purr."}]',
}


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_another_format_is_refused(folder, name):
    with pytest.raises(InputError, match=r"does not read|is not JSON Lines"):
        texts(folder({name: OTHER_FORMATS[name]}) / name)


def test_another_format_in_a_folder_is_named(folder):
    root = folder({"a.txt": "Cats purr.", "b.conll": CONLL})
    assert texts(root) == ["Cats purr."]
    assert "b.conll" in summary(root)


@pytest.mark.parametrize("name", ["README", "part.001", "europarl.en", "train.tok.gz", "Dr. No"])
def test_a_name_with_no_format_is_plain_text(folder, name):
    data = gzip.compress(b"Cats purr.") if name.endswith(".gz") else "Cats purr."
    assert texts(folder({name: data})) == ["Cats purr."]


def test_a_word_document(tmp_path):
    def paragraph(text, style="Normal"):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'

    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    names = {"TOC1": "toc 1", "H": "heading 1", "C": "Source Code", "Normal": "Normal"}
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{k}"><w:name w:val="{v}"/></w:style>'
        for k, v in names.items()
    )
    body = paragraph("Partial indexes 3", "TOC1") + paragraph(GUIDE[0], "H") + paragraph("CREATE INDEX", "C")
    body += "".join(map(paragraph, GUIDE[1:4]))
    body += f"<w:tbl><w:tr><w:tc>{paragraph('Left')}</w:tc><w:tc>{paragraph('Right')}</w:tc></w:tr></w:tbl>"
    files = {
        "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {space}>{styles}</w:styles>",
    }
    assert [(p.line, p.text) for p in passages(zipped(tmp_path / "a.docx", files))] == list(
        enumerate(GUIDE, 1)
    )


def test_a_book_is_read_in_its_own_order(tmp_path):
    items = {"n": 'href="nav.xhtml" properties="nav"', "a": 'href="a.xhtml"', "z": 'href="z%20z.xhtml"'}
    manifest = "".join(f'<item id="{k}" {v} media-type="application/xhtml+xml"/>' for k, v in items.items())
    spine = "".join(f'<itemref idref="{key}"/>' for key in "nza")
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": f"<package><manifest>{manifest}</manifest><spine>{spine}</spine></package>",
        "OPS/nav.xhtml": "<p>Contents</p>",
        "OPS/a.xhtml": '<p>The end.</p><section epub:type="copyright-page">Printed here.</section>',
        "OPS/z z.xhtml": HTML,
    }
    found = passages(zipped(tmp_path / "a.epub", files))
    assert [passage.text for passage in found] == [*GUIDE, "The end."]
    assert found[-1].source == "a.epub/OPS/a.xhtml"


def pdf(pages):
    """A PDF of pages of (x, y, text) and perhaps a font and a size. A page that is None is a picture."""

    def drawn(x, y, text, font="Helvetica", size=10):
        return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n"

    fonts = "".join(f"/{n} <</Type/Font/Subtype/Type1/BaseFont/{n}>>" for n in ("Helvetica", "Courier"))
    kids = " ".join(f"{3 + 2 * place} 0 R" for place in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        picture = "612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"
        stream = picture if page is None else "".join(drawn(*line) for line in page)
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_a_pdf_gives_paragraphs_and_their_pages(folder):
    bodies = [
        [(72, 700 - 12 * n, f"{title} . . . . . . . . {n}") for n, title in enumerate(("Indexes", "Tables"))],
        [
            (72, 700, "1.1 Partial indexes", "Helvetica", 14),
            (72, 680, "The doctor began a long and well-known treat-"),
            (72, 668, "ment on Monday, as she had been asked by"),
            (72, 656, "Lee."),
            (90, 630, "CREATE INDEX a ON b;", "Courier"),
            (72, 600, "Left"),
            (200, 600, "Right"),
            (72, 560, "- First item"),
            (72, 548, "- Second item"),
            (72, 130, "This sentence goes on over the man-"),
            (72, 100, "1", "Helvetica", 6),
            (76, 97, "A note.", "Helvetica", 8),
        ],
        [(72, 700, "agement of the next page.")],
        [(72, 700, "The end.")],
    ]
    pages = [[(72, 760, "The Manual"), *body, (300, 40, f"Page {n}")] for n, body in enumerate(bodies, 1)]
    root = folder({"a.pdf": pdf([*pages, None])})
    assert [(passage.page, passage.text) for passage in passages(root)] == [
        (2, "Partial indexes"),
        (2, "The doctor began a long and well-known treatment on Monday, as she had been asked by Lee."),
        *((2, text) for text in ("Left", "Right", "First item", "Second item")),
        (2, "This sentence goes on over the management of the next page."),
        (2, "A note."),
        (4, "The end."),
    ]
    assert "scanned or have no readable text: 5." in summary(root)


@pytest.mark.parametrize("step", [12, 18, 24])
@pytest.mark.parametrize("number_at", [None, 58, 500])
def test_line_numbers_and_spacing_cut_no_sentence(folder, step, number_at):
    lines = [
        "We watched the nests on the marsh for three summers and found that the grey",
        "Heron leaves its colony before dawn, and that it returns when the falling spring",
        "tide uncovers the mud, where each bird was ringed on the left leg by one of the",
        "12 ringers.",
    ]
    page = []
    for index, line in enumerate(lines):
        page += [(number_at, 700 - step * index, 41 + index)] if number_at else []
        page += [(72, 700 - step * index, line)]
    assert texts(folder({"a.pdf": pdf([page])})) == [" ".join(lines)]


def test_an_accent_drawn_over_a_letter_is_part_of_it(folder):
    line = r"La port) Tj [-110(\302)440(ee du gar)-80(\313)415(con, d)-110(\301)440(es l'aube.)] TJ ("
    assert texts(folder({"a.pdf": pdf([[(72, 700, line)]])})) == ["La portée du garçon, dès l’aube."]


@pytest.mark.parametrize(
    ("before", "raised", "right"),
    [
        ("4 m", "2", "4 m²"),
        ("10", "6", "10⁶"),
        ("Ca", "2+", "Ca2+"),
        ("fish", "2", "fish"),
        ("fish", "3,4", "fish"),
    ],
)
def test_a_superscript_stays_unless_it_marks_a_note(folder, before, raised, right):
    line = f"Take {before}) Tj /Helvetica 7 Tf 4 Ts ({raised}) Tj /Helvetica 10 Tf 0 Ts ( of it."
    root = folder(
        {"a.pdf": pdf([[(72, 700, line)]]), "b.html": f"<p>Take {before}<sup>{raised}</sup> of it."}
    )
    assert texts(root) == [f"Take {right} of it."] * 2


ENTRIES = ["Lee A, Roy B. Otters. J Zool. 2019;12:34-56. PMC123", "Roy, B. (2003). Herons. Leiden: Brill."]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "\n".join(["Cats purr.\n", "References", *ENTRIES])),
        ("a.md", "\n\n".join(["Cats purr.", "## 7. Bibliographie", *ENTRIES])),
        ("a.html", "<p>".join(["Cats purr.", "<b>REFERENCES</b>", *ENTRIES])),
        (
            "a.pdf",
            pdf([[(72, 700 - 30 * n, t) for n, t in enumerate(["Cats purr.", "References", *ENTRIES])]]),
        ),
    ],
    ids=["text", "markdown", "html", "pdf"],
)
def test_a_reference_list_is_left_out(folder, name, data):
    root = folder({name: data})
    assert texts(root) == ["Cats purr."]
    assert "reference list" in summary(root)


def test_what_follows_a_reference_list_stays(folder):
    root = folder({"a.md": "\n\n".join(["# References", *ENTRIES, "# Appendix", "It rained in 2019."])})
    assert texts(root) == ["Appendix", "It rained in 2019."]


def test_a_chapter_about_references_stays(folder):
    prose = " ".join(["A reference points to a value."] * 30)
    assert texts(folder({"a.md": f"# References\n\n{prose}\n\nIn 2019."})) == [
        "References",
        prose,
        "In 2019.",
    ]


@pytest.mark.parametrize(
    "text",
    ["It was $5, and is now ($6).", "It was US$ 5 or so, and is now US$ 6.", "Tea is $.50 and cake 2$."],
)
def test_markdown_keeps_what_lies_between_prices(folder, text):
    assert texts(folder({"a.md": text})) == [text]


def test_markdown_leaves_formulas_out(folder):
    assert texts(folder({"a.md": r"Let $x$ be $\alpha_i + 1$."})) == ["Let ⋯ be ⋯."]


@pytest.mark.parametrize(("name", "start", "point"), [("a.srt", "1\n", ","), ("a.vtt", "WEBVTT\n\n", ".")])
def test_a_subtitle_keeps_a_last_line_that_is_a_number(folder, name, start, point):
    cue = f"{start}00:00:01{point}000 --> 00:00:02{point}000\nGo to room\n101\n"
    assert texts(folder({name: cue})) == ["Go to room 101"]


@pytest.mark.parametrize("body", ["", "#REDIRECT Cat"])
def test_a_redirect_is_no_document(folder, body):
    url = "https://en.wikipedia.org/wiki?curid=1"
    articles = {"Cats": body, "Cat": "It purrs."}.items()
    tagged = "".join(f'<doc id="1" url="{url}">\n{title}\n\n{text}\n</doc>\n' for title, text in articles)
    records = "\n".join(
        json.dumps({"id": "1", "url": url, "title": title, "text": text}) for title, text in articles
    )
    assert texts(folder({"wiki_00": tagged, "wiki_01": records})) == ["Cat", "It purrs."] * 2


SUBTITLES = {
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>The storm\nis coming.</i>\n\n"
    "2\n00:00:02,100 --> 00:00:03,000\n[thunder]\nANN: He said that...\n\n"
    "3\n00:00:03,100 --> 00:00:04,000\n{\\an8}...it was safe.\n- Good.\n",
    "a.vtt": "WEBVTT\n\nNOTE a remark\n\nfirst\n00:01.000 --> 00:02.000 align:start\n"
    "<v Ann>The<00:01.200><c> storm</c><00:01.500> is coming.\n\nNOTE more\n\n"
    "second\n00:02.100 --> 00:03.000\nHe said that\n\n00:03.000 --> 00:04.000\nHe said that\nit was safe.\n\n"
    "00:04.100 --> 00:05.000\nGood.\n",
    "a.ass": "[Script Info]\nTitle: Film\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,Default,Ann,0,0,0,,{\\i1}The storm\\Nis coming.\n"
    "Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,A remark\n"
    "Dialogue: 0,0:00:02.10,0:00:03.00,Default,,0,0,0,,He said that it was safe.\n"
    "Dialogue: 0,0:00:03.10,0:00:04.00,Default,,0,0,0,,Good.\n",
}


@pytest.mark.parametrize(("name", "line"), [("a.srt", 7), ("a.vtt", 12), ("a.ass", 8)])
def test_subtitles_give_what_is_said(folder, name, line):
    found = passages(folder({name: SUBTITLES[name]}))
    assert [passage.text for passage in found] == [
        "The storm is coming.",
        "He said that it was safe.",
        "Good.",
    ]
    assert found[1].line == line


def test_both_forms_of_wikiextractors_output(folder):
    text = 'A cat () purrs at formula_1 Hz.\nHistory.\n&lt;templatestyles src="a.css" /&gt;__NOTOC__'
    url = "https://en.wikipedia.org/wiki?curid=1"
    tagged = f'<doc id="1" url="{url}" title="Cat">\nCat\n\n{text}\n\n</doc>\n'
    record = json.dumps({"id": "1", "revid": "2", "url": url, "title": "Cat", "text": text}) + "\n"
    found = passages(folder({"AA/wiki_00": tagged * 2, "AB/wiki_00": record * 2}))
    assert [(p.text, p.opens) for p in found] == [
        ("Cat", True),
        ("A cat purrs at ⋯ Hz.", False),
        ("History.", False),
    ] * 4


def test_gutenbergs_licence_is_left_out(folder):
    def book(text):
        return (
            "The Project Gutenberg eBook of Cats\n\nThis eBook is for the use of anyone.\n\n"
            f"*** START OF THE PROJECT GUTENBERG EBOOK CATS ***\n{text}\n\nEnd of Project Gutenberg's Cats\n\n"
            "*** END OF THE PROJECT GUTENBERG EBOOK CATS ***\n\nDonate, and hear\nabout new eBooks.\n\n"
        )

    found = passages(folder({"a.txt": book("Cats purr.") + book("Dogs bark.") + "Cows moo."}))
    assert [(p.line, p.text) for p in found] == [(6, "Cats purr."), (20, "Dogs bark."), (29, "Cows moo.")]


def test_what_many_files_repeat_is_left_out(folder):
    licence = "You may share this text with anyone,\nas long as you name its author."
    root = folder(
        {f"{n}.txt": f"{licence}\n\nCat {n} purrs.\n\nThank you.\n\nAll rights reserved." for n in range(6)}
    )
    assert texts(root) == [text for n in range(6) for text in (f"Cat {n} purrs.", "Thank you.")]
    assert "many files repeat them: 12, such as 'You may share" in summary(root)


def test_copies_and_versions_are_not_boilerplate(folder):
    body = "The cat sat on the mat, and it was very glad. " * 60
    assert len(texts(folder({f"{n}.txt": body for n in range(6)}))) == 6
    assert texts(folder({f"{n}.txt": f"{body}\n\nDraft {n}." for n in range(6)})).count(body.strip()) == 1


def test_a_documents_apparatus_is_left_out(folder):
    page = "<p>Copyright © 2020 Us<p>Table 2.1. Cats<p>See Section 34.15 and /etc/apt/a.conf, and/or Section 230."
    assert texts(folder({"a.html": page + "<h3>Note</h3>" * 30})) == [
        "Cats",
        "See ⋯ and ⋯, and/or Section 230.",
        *["Note"] * 10,
    ]


def test_bad_files_are_named_and_the_rest_are_read(folder):
    good = {f"{n}.html": f"<p>Cat {n} purrs." for n in range(5)}
    assets = {
        "a.css": "p {}",
        "b.js": "f()",
        "run": "#!/bin/sh",
        "c.svg": "<svg/>",
        "LICENSE": "MIT",
        ".git/x": "x",
    }
    bad = {
        "scan.pdf": pdf([None]),
        "cut.pdf": b"%PDF-1.4",
        "cut.docx": b"PK",
        "cut.epub": b"PK",
        "old.doc": b"x",
    }
    root = folder(good | assets | bad)
    assert len(texts(root)) == 5
    for part in (
        "scan.pdf: it is scanned",
        "cut.pdf: it is damaged",
        "cut.docx: it is",
        "cut.epub: it is",
        "old.doc",
    ):
        assert part in summary(root)
    assert "style sheets, scripts and code, 3" in summary(root)
    with pytest.raises(InputError, match=r"Most of .* 6 of its 11"):
        texts(folder({"more.srt": "No cues."}))


@pytest.mark.parametrize("part", ["word/document.xml", "word/document.bin"])
def test_a_document_that_unpacks_too_far_is_refused(tmp_path, part):
    with pytest.raises(InputError, match="unpacks to over 10 MB"):
        texts(zipped(tmp_path / "a.docx", {part: b" " * (11 * 2**20)}))


def test_a_chapter_under_many_names_is_read_once(tmp_path):
    manifest = "".join(f'<item id="c{n}" href="{"./" * n}a.xhtml" media-type="text/html"/>' for n in range(5))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(5))
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
        "book.opf": f"<package><manifest>{manifest}</manifest><spine>{spine}</spine></package>",
        "a.xhtml": "<p>Cats purr.</p>",
    }
    assert texts(zipped(tmp_path / "a.epub", files)) == ["Cats purr."]


@pytest.mark.parametrize(
    ("limit", "value", "name", "markup"),
    [
        ("MAX_MEMORY_MB", 50, "a.md", f"[a]: {'x' * 100_000}\n\n" + "[a] " * 20_000),
        ("MAX_SECONDS", 1, "a.rst", "*a " * 60_000),
    ],
    ids=["memory", "time"],
)
def test_a_costly_document_is_stopped_and_the_next_is_read(folder, monkeypatch, limit, value, name, markup):
    monkeypatch.setattr(converter, limit, value)
    corpus = Corpus(Recipe(corpus=folder({name: markup, "b.html": "<p>Cats purr."})))
    assert [passage.text for passage in corpus.passages()] == ["Cats purr."]
    assert corpus.skipped[0].startswith(f"{name}: reading it takes over")


def test_reading_leaves_no_process(folder):
    before = psutil.Process().children()
    texts(folder({"a.html": "<p>Cats purr."}))
    assert psutil.Process().children() == before


def test_deep_markup_is_refused(tmp_path):
    (tmp_path / "a.html").write_text("<div>" * 3000 + "Deep.")
    with pytest.raises(InputError, match="nested too deeply"):
        texts(tmp_path / "a.html")


def test_treebanks_joined_with_no_blank_line_lose_no_sentence(folder):
    first, second = "1\tCats\tcat\n2\tpurr\tpurr\n", "# newdoc\n1-2\tcannot\t_\n1\tcan\tcan\n2\tnot\tnot\n"
    found = passages(folder({"a.conllu": f"{first}{first}{second}"}))
    assert [(p.text, p.line, p.opens) for p in found] == [
        ("Cats purr", 1, True),
        ("Cats purr", 3, False),
        ("cannot", 6, True),
    ]


@pytest.mark.parametrize(
    ("ids", "cause"), [("1 2 2", "two words numbered 2"), ("1-3 1 2-3 2 3", "range 2-3")]
)
def test_a_misnumbered_sentence_is_refused(folder, ids, cause):
    with pytest.raises(InputError, match=f"line 1.*{cause}"):
        texts(folder({"a.conllu": "".join(f"{index}\ta\ta\n" for index in ids.split())}))


CUE = "1\n00:00:01,000 --> 00:00:02,000\n"
DOUBLINGS = "".join(f".. |a{step}| replace:: |a{step + 1}| |a{step + 1}|\n" for step in range(40))
STALLING = {
    "unclosed tag.txt": "Cats purr. <b" + ' a="b"' * 50,
    "braces.md": "Cats purr.\n\n    " + "{{ {% " * 30_000,
    "line.md": f'<p data-line="{"9" * 5000}">Cats purr.</p>',
    "blob.rst": "Cats purr. " + "a-" * 50_000,
    "doublings.rst": f"Cats purr. |a0|\n\n{DOUBLINGS}",
    "blank lines.srt": f"{CUE}Cats purr." + "\n" * 100_000 + "Yes.",
    "drawing.ass": "[Events]\n"
    + "".join(
        f"Dialogue: 0,0:00:01.00,0:00:02.00,D,,0,0,0,,{text}\n"
        for text in ("{\\p1}" + "m 0 0 " * 5000, "Cats purr.")
    ),
}


@pytest.mark.parametrize("name", STALLING)
def test_markup_that_would_stall_a_parser_is_read(folder, name):
    assert texts(folder({name: STALLING[name]}))[0].startswith("Cats purr.")


def test_a_very_long_cue_is_read(folder):
    assert texts(folder({"a.srt": CUE + "<i>" * 4000 + "Cats purr."})) == ["Cats purr."]


def test_a_pdf_with_text_at_no_place_is_damaged(folder):
    with pytest.raises(InputError, match="damaged"):
        texts(folder({"a.pdf": pdf([[(72, "9" * 400 + ".0", "Cats purr.")]])}) / "a.pdf")
