"""Neo4j Browser and its guide."""

import re

import neo4j
import pytest
from playwright.sync_api import expect

from ndsm.apps.browser.guide import drawing, steps
from samples import run


def test_every_query_of_the_guide_answers_for_the_users_text(story):
    guide = steps(story.graph, "wild horse wombat")
    found = {step.title: story.query(step.query) for step in guide}
    assert all(0 < len(table) <= 100 for table in found.values())
    assert {path[-1]["name"] for path in found["union, size 8"].path} == set(
        story.activate("wild horse", size=8).words
    )
    assert {(path[0]["name"], path[-1]["name"]) for path in found["Paths"].path} == {("wild", "horse")}
    assert found["compare"].unknown[0] == ["wombat"] and len(found["neighbours"]) == 10


def test_the_guide_and_its_pictures_hide_offensive_words(toy):
    def drawn(step):
        return {node["name"] for path in toy.query(step.query).path.dropna() for node in path[::2]}

    guide = [step for step in steps(toy.graph, "cat dog") if step.title in ("Edges", "Paths")]
    for step in [drawing(toy.graph, "dog"), *filter(lambda step: step.query, guide)]:
        assert "bitch" not in drawn(step) and "bitch" not in step.query, step.title
    assert "dog" in drawn(guide[0])
    assert "bitch" in drawn(drawing(toy.graph, "bitch dog"))


def test_the_guides_chains_are_all_different(story):
    (paths,) = (step for step in steps(story.graph, "wild horse") if step.title == "Paths")
    chains = [tuple(word["name"] for word in path[::2]) for path in story.query(paths.query).path]
    assert len(set(chains)) == 5 and all(len(set(chain)) == len(chain) for chain in chains)


def test_the_guides_broader_words_are_those_of_the_text(story):
    paths = story.query(steps(story.graph, "dog")[-1].query).path
    assert [(path[0]["name"], path[-1]["name"]) for path in paths] == [("dog", "animal")]


def test_the_guide_teaches_the_four_questions_first(english):
    guide = steps(english.graph, "river bank")
    assert [step.title for step in guide[:4]] == ["compare", "neighbours", "sense", "relate"]
    assert english.query(guide[2].query).sense[0] == "bank.n.01"


@pytest.fixture(scope="module")
def login(english):
    english.browser("capital market")
    return english.browser("river bank qzxv")


@pytest.fixture(scope="module")
def logged_in(login, shared_page):
    """Browser, once it has run the query that its address puts in the editor."""
    shared_page.goto(login.url)
    shared_page.get_by_test_id("password").fill(login.password)
    shared_page.get_by_test_id("connect").click()
    expect(shared_page.get_by_text("ndsm: river bank qzxv")).to_be_visible()
    shared_page.get_by_test_id("editor-Run").click()
    return shared_page


def paste(page, query):
    """Run a query. Returns its frame."""
    page.evaluate("text => navigator.clipboard.writeText(text)", query)
    page.get_by_test_id("activeEditor").click()
    page.keyboard.press("ControlOrMeta+V")
    page.get_by_test_id("editor-Run").click()
    return page.get_by_test_id("frame").first


def captions(nodes):
    return {caption.strip() for caption in nodes.all_text_contents()}


def test_browser_opens_on_the_texts_picture_with_short_weights(english, login, logged_in):
    assert "Unknown:  qzxv" in str(login)
    expect(logged_in.get_by_text("senses, size 8", exact=True)).to_be_attached()
    frame = logged_in.get_by_test_id("frame").filter(has=logged_in.locator("svg g.node")).last
    edges = frame.locator("svg g.relationship")
    expect(edges).to_have_count(len(english.query(drawing(english.graph, "river bank").query)))
    expect(edges.first).to_have_text(re.compile(r"^0\.\d\d$"))
    members = english.activate("river bank", scheme="union", size=8).words
    assert captions(frame.locator("svg g.node")) == {"river", "bank", *members}


def test_a_double_click_adds_the_nearest_words_that_are_not_offensive(english, logged_in):
    nearest = english.neighbours("hell", 5)
    assert nearest.hidden
    nodes = paste(logged_in, "MATCH (word:Word {name: 'hell'}) RETURN word").locator("svg g.node")
    expect(nodes).to_have_text("hell")
    nodes.dblclick()
    expect(nodes).not_to_have_count(1)
    assert set(nearest.words) <= captions(nodes) and captions(nodes).isdisjoint(
        english.graph.lexicon.offensive
    )


def test_a_senses_caption_is_whole(logged_in):
    query = "MATCH (sense:Sense {name: 'depository_financial_institution.n.01'}) RETURN sense"
    expect(paste(logged_in, query).locator("svg g.node")).to_have_text(
        "depository financial institution n.01"
    )


@pytest.mark.parametrize("scheme", ["most-similar", "senses"])
def test_browser_runs_a_printed_statement(english, logged_in, scheme):
    printed = run("cypher", scheme, "capital market", "--size", 5, network=english).out
    words = english.activate("capital market", scheme=scheme, size=5).words
    expect(paste(logged_in, printed).locator("tbody tr td:nth-child(2)")).to_contain_text(words)


def test_the_login_form_keeps_the_users_name_after_a_change_of_password(english, login, logged_in):
    address = english.graph.connection.login()[0]
    with neo4j.GraphDatabase.driver(address, auth=(login.user, login.password)) as driver:
        change = "ALTER CURRENT USER SET PASSWORD FROM $old TO 'another one'"
        driver.execute_query(change, old=login.password, database_="system")
    logged_in.goto(login.url)
    expect(logged_in.get_by_test_id("username")).to_have_value(login.user)
