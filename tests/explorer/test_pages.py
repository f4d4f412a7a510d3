"""What the explorer's pages hold and save, without a browser."""

import csv
import io
import random
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from ndsm.apps.explorer import comparing, drawing
from ndsm.apps.explorer.app import make_app
from ndsm.apps.explorer.drawing import NARROW, WIDE, Box
from ndsm.core.errors import ServerError
from ndsm.core.messages import at_shell
from ndsm.results.comparison import near_words
from samples import AWKWARD


def get(net, path="/", **address):
    return make_app(net).test_client().get(path, query_string=address)


def shown(net, path="/", **address):
    return html.fromstring(get(net, path, **address).text)


def texts(page, kind):
    return [" ".join(element.text_content().split()) for element in page.find_class(kind)]


def drawn(page, role):
    (picture,) = page.find_class("wide")
    return [box.get("aria-label") for box in picture.find_class(role) if box.tag == "a"]


def test_the_one_answer_is_that_of_compare_and_the_picture_draws_its_reasons(english):
    result, page = english.compare("coffee", "tea"), shown(english, first="coffee", second="tea")
    assert texts(page, "score") == [f"{result.score:.2f}"] and result.verdict in texts(page, "verdict")[0]
    assert texts(page, "joined") == ["coffee and tea are both kinds of beverage"]
    assert drawn(page, "sense") == ["beverage"] and drawn(page, "both") == near_words(result)["both"]
    negated = shown(english, first="it is good", second="it is not good")
    assert len(texts(negated, "score")) == 1
    assert {'only the second negates "good"'} == {*texts(negated, "apart"), texts(negated, "penalty")[2]}


def test_without_senses_the_picture_draws_the_aligned_words(story):
    page = shown(story, first="wild dog", second="wild cat")
    assert (drawn(page, "first"), drawn(page, "second")) == (["wild", "dog"], ["wild", "cat"])
    assert "WordNet" not in page.text_content()
    assert "'wild dog' is not one word or term" in page.text_content()
    assert "animal is broader than dog" in shown(story, first="dog", second="animal").text_content()


def test_a_released_address_gives_the_thesis_model(story):
    model = {"layer": "encoder", "scheme": "most-similar", "size": 10, "metric": "M"}
    page = shown(story, first="dog", second="wild horse", word="hammer", **model)
    result = story.compare("dog", "wild horse", **model)
    assert texts(page, "score") == [f"{result.score:.3f}"]
    assert set(drawn(page, "both")) == {t.word for t in result.parts[0].words if t.in_first and t.in_second}
    assert story.neighbours("hammer").words[0] in texts(page, "chip")
    assert get(story, word="dog").location == "/word?word=dog"


def test_a_word_has_its_neighbours_senses_relations_and_lines(english, story):
    page = shown(english, "/word", word="bank")
    assert drawn(page, "box") == english.neighbours("bank", 20).words and page.find_class("among")
    assert english.senses("bank")[0]["definition"] in texts(page, "senses")[0]
    page = shown(story, "/word", word="dogs")
    assert "animal" in texts(page, "chip") and all(
        "dog" in line.text_content() for line in page.iter("blockquote")
    )
    assert page.xpath("//blockquote/a/@href")[0].startswith("/word?word=")
    assert "government" in texts(shown(english, "/word", word="goverment"), "examples")[1]


def test_a_word_leads_to_its_concordance(story):
    page = shown(story, "/word", word="dogs")
    (more,) = page.xpath("//*[@id='lines']/p/a/@href")
    marks = html.fromstring(make_app(story).test_client().get(more).text).xpath("//blockquote/mark/text()")
    assert marks == story.concordance("dogs", top=20)["match"]


def test_what_is_saved_is_what_is_shown(english):
    address = {"first": "=coffee", "second": "tea"}
    result = english.compare(*address.values())
    rows = list(csv.DictReader(io.StringIO(get(english, save="csv", **address).data.decode("utf-8-sig"))))
    assert {(row["first"], row["second"], row["model"]) for row in rows} == {("'=coffee", "tea", "fused")}
    assert float(rows[0]["score"]) == pytest.approx(result.score)
    assert texts(shown(english, **address), "joined")[0] in [row["detail"] for row in rows]
    picture = " ".join(ElementTree.fromstring(get(english, save="svg", **address).data).itertext())
    assert all(
        text in picture for text in ("=coffee", f"{result.score:.2f}", "fused", "near both", "beverage")
    )
    assert "Save" not in shown(english, first="qzxv", second="tea", scheme="union").text_content()


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ({"size": "61"}, "Size must be a whole number from 1 to 60 here."),
        ({"size": "ten"}, "Size must be a whole number"),
        ({"scheme": "RETURN $phrases AS activations"}, "There is no scheme"),
        ({"scheme": "projection"}, "There is no scheme"),
        ({"model": "mine.toml"}, "There is no model"),
        ({"layer": "context"}, "Choose from: encoder."),
    ],
)
def test_a_bad_setting_is_refused_in_this_networks_terms(english, address, message):
    with at_shell():
        response = get(english, first="cat", second="dog", **address)
    (fault, _) = texts(html.fromstring(response.text), "fault")
    assert (response.status_code, message in fault, "--" in fault) == (400, True, False)


def test_a_server_that_does_not_answer_is_an_error_and_no_score(toy, monkeypatch):
    def fail(*_texts, **_options):
        raise ServerError("No answer from Neo4j.")

    monkeypatch.setattr(toy, "compare", fail)
    response = get(toy, first="cat", second="dog")
    assert (response.status_code, "No answer from Neo4j." in response.text) == (503, True)


@pytest.mark.parametrize("text", [*AWKWARD, "<img src=x> cat\x1b", "dog"])
def test_text_stays_text_and_offensive_words_are_hidden(toy, text):
    for path, name in (("/", "first"), ("/word", "word"), ("/spread", "cues")):
        address = {name: text, "second": "cat"}
        with at_shell():
            page, saved = shown(toy, path, **address), get(toy, path, save="svg", **address)
        assert not page.xpath("//main//img | //main//b") and not page.get_element_by_id("result").find_class(
            "fault"
        )
        assert "bitch" not in page.text_content() and " --" not in page.text_content()
        assert saved.mimetype == "text/html" or len(ElementTree.fromstring(saved.data))
    assert "Hidden: 1 offensive word." in texts(shown(toy, "/word", word="dog"), "caveat")


def test_it_starts_with_examples_that_the_network_knows_and_answers_only_to_its_own_name(toy):
    for path in ("/", "/word", "/spread"):
        assert drawn(shown(toy, path), "box")
    assert make_app(toy).test_client().get("/", headers={"Host": "example.org"}).status_code == 400


def check_layout(canvas, boxes):
    for a, b in combinations(boxes, 2):
        assert 2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) >= a.height + b.height, (a, b)
    assert all(
        box.left >= -10 and box.left + box.width <= canvas.width + 10 and box.top >= 0 for box in boxes
    )


@settings(max_examples=12)
@given(
    st.lists(st.text("aWi 語", min_size=1, max_size=40), min_size=1, max_size=30, unique=True), st.integers()
)
def test_no_box_of_a_free_layout_covers_another(words, seed):
    graph = nx.empty_graph(words)
    graph.add_edges_from(random.Random(seed + n).choices(words, k=2) for n in range(len(words)))
    for canvas in (WIDE, NARROW):
        boxes = {word: Box.of(canvas, word, "alone") for word in words}
        drawing.settle(canvas, boxes, drawing.free_places(graph))
        check_layout(canvas, boxes.values())


def test_no_box_of_a_comparison_covers_another(english):
    choose = random.Random(0).sample
    pairs = [
        *comparing.EXAMPLES,
        *([" ".join(choose(english.words, size)) for _ in "12"] for size in (1, 3, 9, 30)),
    ]
    for first, second in pairs:
        view = comparing.view(english, {"first": first, "second": second})
        for canvas in (WIDE, NARROW):
            check_layout(canvas, view.draw(canvas).boxes)


def test_a_comparison_shows_the_evidence_that_relate_prints(story):
    relation, page = story.relate("dog", "animal"), shown(story, first="dog", second="animal")
    lines = [line.text_content() for line in page.find_class("evidence")[0].iter("dd")]
    assert str(relation.patterns[0]) in lines
    assert all(line in " ".join(str(relation).split()) for line in lines)


@pytest.mark.parametrize(
    ("path", "address", "term"),
    [
        ("/word", {"word": "bank"}, "banking company"),
        ("/", {"first": "hot dog", "second": "sausage"}, "hot dog"),
    ],
)
def test_a_term_of_several_words_is_one_link(english, path, address, term):
    links = {link.text: link.get("href") for link in shown(english, path, **address).find_class("quiet")}
    assert links[term] == f"/word?word={term.replace(' ', '+')}"


@pytest.mark.parametrize("scheme", ["senses", "spreading"])
def test_ndsms_own_schemes_are_offered(english, scheme):
    page = shown(english, first="river bank", second="water", scheme=scheme)
    assert texts(page, "score") == [f"{english.compare('river bank', 'water', scheme=scheme).score:.3f}"]
