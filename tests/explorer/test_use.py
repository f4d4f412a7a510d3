"""The explorer in a real Chromium, under the mouse and the keyboard."""

import csv
import threading
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from ndsm import InputError
from ndsm.apps.explorer.app import start


@contextmanager
def serving(net):
    server = start(net)
    thread = threading.Thread(target=server.serve_forever, daemon=True)
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()


@pytest.fixture(scope="module")
def explorer(english):
    with serving(english) as address:
        yield address


@pytest.fixture(scope="module")
def corpus_explorer(story):
    with serving(story) as address:
        yield address


def asked(page):
    return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}


@pytest.mark.parametrize("width", [1280, 400])
def test_the_mouse_walks_from_word_to_word_and_every_label_fits(explorer, page, width):
    page.set_viewport_size({"width": width, "height": 900})
    for path in ("/", "/spread", "/word"):
        page.goto(explorer + path)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        boxes = page.locator("svg.picture:visible a.box")
        assert boxes.evaluate_all(
            "boxes => boxes.every(box => box.getBBox().width <= box.firstElementChild.getBBox().width + 1)"
        )
        word, place = boxes.last.get_attribute("aria-label"), boxes.last
        place.scroll_into_view_if_needed()
        box = place.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.get_by_role("heading", level=2)).to_have_text(word)


def test_typing_answers_at_once_and_back_undoes_a_whole_word(english, explorer, page):
    page.goto(f"{explorer}/word?word=money")
    heading = page.get_by_role("heading", level=2)
    for word in ("bank", "tea"):
        page.get_by_label("Word or phrase").click(click_count=3)
        for end, letter in enumerate(word, 1):
            page.keyboard.type(letter)
            expect(heading).to_have_text(word[:end])
    for word in ("bank", "money"):
        page.go_back()
        expect(heading).to_have_text(word)
        expect(page.get_by_label("Word or phrase")).to_have_value(word)


def test_back_counts_even_before_the_script_has_loaded(explorer, page):
    page.goto(f"{explorer}/word?word=money")
    heading, held = page.get_by_role("heading", level=2), []
    page.get_by_label("Word or phrase").fill("bank")
    expect(heading).to_have_text("bank")
    page.route("**/page.js*", lambda route: held.append(route), times=1)
    page.reload(wait_until="commit")
    expect(heading).to_have_text("bank")
    page.evaluate("history.back()")
    page.wait_for_url("**/word?word=money", wait_until="commit")
    held[0].continue_()
    expect(heading).to_have_text("money")


def test_the_keyboard_reaches_the_settings_the_picture_and_the_files(english, explorer, page):
    def tab_to(element):
        for _ in range(40):
            page.keyboard.press("Tab")
            if element.evaluate("element => element == document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {element}.")

    page.goto(f"{explorer}/?first=cat&second=dog")
    tab_to(page.get_by_text("the thesis's settings"))
    page.keyboard.press("Enter")
    tab_to(page.get_by_label("Model"))
    page.keyboard.press("End")
    expect(page.get_by_label("Size")).to_be_enabled()
    tab_to(page.get_by_label("Size"))
    page.keyboard.press("ArrowDown")
    expect(page.locator(".verdict")).to_contain_text("union of 19")
    expect(page.locator(".score")).to_have_text(f"{english.compare('cat', 'dog', size=19).score:.3f}")
    assert asked(page) == {"first": "cat", "second": "dog", "model": "thesis", "size": "19"}
    for name in ("Save the picture", "Save the table"):
        tab_to(page.get_by_text(name))
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        assert "union of 19" in download.value.path().read_text(encoding="utf-8")


def test_activation_steps_through_the_graph(english, explorer, page):
    found = english.spread(["bed", "rest"], top=8)
    page.goto(f"{explorer}/spread?cues=bed, rest")
    value = page.locator(".answers [data-texts]").first
    tint = page.locator(f"svg.wide a[aria-label='{found.words[0]}'] .tint")
    page.get_by_label("Step", exact=True).click(position={"x": 2, "y": 8})
    expect(value).to_have_text("0.00")
    expect(tint).to_have_css("opacity", "0")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".player")).to_contain_text("Step 2 of 2")
    expect(value).to_have_text(f"{found[0].weight:.2f}")
    expect(tint).to_have_attribute("opacity", "1.0")


def test_a_stopped_explorer_leaves_no_old_score_and_comes_back_at_its_address(toy, page):
    with serving(toy) as address:
        page.goto(f"{address}/?first=cat&second=dog")
        with pytest.raises(InputError, match="cannot listen"):
            start(toy, urlsplit(address).port)
    page.get_by_label("Second text").fill("bus")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.locator(".score")).to_have_count(0)
    with serving(toy) as again:
        assert again == address
        page.keyboard.press("Enter")
        expect(page.locator(".score")).to_have_text(f"{toy.compare('cat', 'bus').score:.2f}")


def choose(page, **settings):
    """Set each control in turn, and wait for its answer."""
    for name, value in settings.items():
        control = page.locator(f"#{name}")
        if control.is_hidden():
            page.locator(".settings summary").click()
        (control.select_option if isinstance(value, str) else control.fill)(str(value))
        expect(page.locator("#result")).not_to_have_attribute("aria-busy", "true")


def screen(page):
    """The controls' values, the answer's text and the picture."""
    controls = page.locator("input, select").evaluate_all("all => all.map(one => [one.value, one.disabled])")
    picture = page.locator("svg.wide").evaluate("svg => new XMLSerializer().serializeToString(svg)")
    return controls, page.locator("#result").inner_text(), shapes(ElementTree.fromstring(picture))


def shapes(picture):
    """Each label and line of a picture, with its position, and each tint."""
    parts = [(part.text, *map(part.get, ("x", "y", "d", "opacity"))) for part in picture.iter()]
    return [((text or "").strip(), *rest) for text, *rest in parts if any(rest)]


def saved(page, what):
    link = page.get_by_text(f"Save the {what}").evaluate("link => link.href")
    return page.request.get(link).body().decode("utf-8-sig")


def compare_table(page, rows):
    score = page.locator(".score").inner_text()
    shown = [score, *page.locator(".reasons li, .evidence dd, .side td").all_text_contents()]
    held = [f"{float(rows[0]['score']):.{len(score.partition('.')[2])}f}", *(row["detail"] for row in rows)]
    held += [f"{float(row[name]):.3f}" for row in rows for name in ("measure", "adds") if row[name]]
    return [*shown, page.locator(".verdict div p").inner_text().partition("Model:")[2].strip()], [
        *held,
        rows[0]["model"],
    ]


def word_table(page, rows):
    held = [f"{row['entry']}{float(row['weight']):.2f}" for row in rows if row["weight"]]
    held += [f"{row['entry']} {row['place']}".strip() for row in rows]
    return page.locator(".nearest li, blockquote, .side .chip").all_text_contents(), held


def spread_table(page, rows):
    shown = page.locator(".answers tr:has(.chip)").all_text_contents()
    return [" ".join(row.split()) for row in shown], [
        f"{row['word']} {float(row['weight']):.2f}" for row in rows
    ]


COMPARE = "/?first=dog&second=animal"


@pytest.mark.parametrize(
    ("path", "changes", "table"),
    [
        (COMPARE, [{"model": "thesis", "metric": "Q"}, {"model": "fused"}], compare_table),
        (
            COMPARE,
            [{"model": "thesis", "layer": "association", "scheme": "spreading", "size": 5}],
            compare_table,
        ),
        ("/word?word=dog", [{"layer": "association", "top": 6}], word_table),
        ("/word?word=dog&lines=1", [{}], word_table),
        ("/spread?cues=dog, farm", [{"along": "context", "steps": 3, "step": 1}], spread_table),
        ("/spread?cues=dog&step=0", [{"step": 1, "top": 4}], spread_table),
    ],
)
def test_the_address_the_picture_and_the_table_hold_what_is_on_the_screen(
    corpus_explorer, page, path, changes, table
):
    page.goto(corpus_explorer + path)
    for settings in changes:
        choose(page, **settings)
    assert all(
        page.locator(f"#{name}").input_value() == str(value)
        for name, value in changes[-1].items()
        if name != "step"
    )
    before = screen(page)
    (picture,) = ElementTree.fromstring(saved(page, "picture")).findall("{*}g")[:1]
    assert shapes(picture) == before[2]
    shown, held = table(page, list(csv.DictReader(saved(page, "table").splitlines())))
    assert len(shown) > 1 and set(shown) <= set(held)
    page.goto(page.url)
    assert screen(page) == before


def test_a_model_drops_the_settings_of_the_one_before(english, explorer, page):
    page.goto(f"{explorer}/?first=cat&second=dog&model=thesis&metric=Q")
    choose(page, model="fused")
    expect(page.locator(".score")).to_have_text(f"{english.compare('cat', 'dog').score:.2f}")


def test_the_heading_and_the_saved_picture_name_the_step(explorer, page):
    page.goto(f"{explorer}/spread?cues=sun, sand, wave")
    choose(page, step=1)
    heading = page.get_by_role("heading", level=2).inner_text()
    assert "at step 1" in heading and heading in saved(page, "picture")


def test_an_example_keeps_the_settings(explorer, page):
    page.goto(explorer)
    choose(page, model="thesis", metric="M")
    page.get_by_role("link", name="coffee / cup").click()
    expect(page.get_by_label("Second text")).to_have_value("cup")
    expect(page.locator(".verdict")).to_contain_text("union of 20, M")


def test_a_text_that_no_address_can_hold_is_called_too_long(explorer, page):
    page.goto(f"{explorer}/word?word=tea")
    page.get_by_label("Word or phrase").fill("tea " * 20_000)
    expect(page.get_by_role("alert")).to_contain_text("too long")
