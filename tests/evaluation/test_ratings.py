"""A table of ratings, as people keep it, gives the true items."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.evaluation.rated import load_rated

PAIRS = [("car", "bus"), ("king", "queen"), ("car", "king"), ("river", "water"), ("cat", "dog")]
CLEAN = "word1,word2,rating\ncar,bus,8.25\nking,queen,7.5\ncar,king,1.0\nriver,water,9.1\ncat,dog,6.8\n"
ITEMS = [("all", *pair, rating) for pair, rating in zip(PAIRS, (8.25, 7.5, 1, 9.1, 6.8), strict=True)]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "r.csv").write_text(text, encoding="utf-8")
        return load_rated("pairs", tmp_path / "r.csv", **options).items

    return read


def named_lines(caplog):
    lists = re.findall(r"line ([\d, ]+): left out", caplog.text)
    return sorted(int(line) for lines in lists for line in lines.split(","))


@given(st.lists(st.tuples(st.sampled_from(PAIRS), st.booleans(), st.integers(1, 7) | st.none()), max_size=30))
def test_every_row_is_in_its_pairs_mean_or_is_named(read, caplog, trials):
    caplog.clear()
    trials = [(PAIRS[0], False, 4), *trials]
    rows = [
        f"p{number},{','.join(pair[::-1] if turned else pair)},{rating or 'n/a'}"
        for number, (pair, turned, rating) in enumerate(trials)
    ]
    given = {pair: [rating for own, _, rating in trials if own == pair and rating] for pair in PAIRS}
    items = read("\n".join(["rater,word1,word2,rating", *rows]))
    assert {frozenset(item[1:3]): item.rating for item in items} == pytest.approx(
        {frozenset(pair): sum(own) / len(own) for pair, own in given.items() if own}
    )
    assert len(items) == sum(map(bool, given.values()))
    assert named_lines(caplog) == [line for line, trial in enumerate(trials, 2) if trial[2] is None]


def test_a_column_for_each_rater_is_averaged(read):
    rows = "1,car,bus,6,7,5\n2,cat,tax,1,,2\n"
    means = [("all", "car", "bus", 6), ("all", "cat", "tax", 1.5)]
    assert read(f"id,word1,word2,VP 1,VP 2,VP 3\n{rows}") == means
    assert read(f"id,word1,word2,Ann,Bo,Cy\n{rows}", rating="Ann,Bo,Cy") == means
    with pytest.raises(InputError, match="`rating` names"):
        read(f"id,word1,word2,Ann,Bo,Cy\n{rows}")


@pytest.mark.parametrize(
    "foot",
    [
        "Total,,32.65",
        "Mittelwert,-,6.5",
        "合計,全体,32.65",
        "Keskiarvo,kaikki,6.53",
        "Moyenne,toutes,6.5",
        "Σύνολο,όλα,32.65\nΔιάμεσος,όλα,7.5\nN,όλα,5",
    ],
)
def test_summary_rows_are_left_out_and_named(read, caplog, foot):
    assert read(CLEAN + foot) == ITEMS
    assert named_lines(caplog) == list(range(7, 8 + foot.count("\n")))


@pytest.mark.parametrize("last", ["total,sum,9.5", "mean,average,9.5", "sun,moon,6.5", "sun,moon,7"])
def test_a_real_pair_is_not_taken_for_a_summary(read, last):
    assert len(read(CLEAN + last)) == 6


@pytest.mark.parametrize("title", ["id", "Nr.", "Zeile"])
def test_a_column_that_numbers_the_rows_is_not_the_rating(read, title):
    rows = [f"{number},{first},{second}" for number, (first, second) in enumerate(PAIRS, 11)]
    with pytest.raises(InputError, match="lacks a column of ratings"):
        read("\n".join([f"{title},Wort1,Wort2", *rows]))
    rated = [f"{row},{item[3]}" for row, item in zip(rows, ITEMS, strict=True)]
    assert read("\n".join([f"{title},Wort1,Wort2,Urteil", *rated])) == ITEMS


def test_raters_codes_are_not_taken_for_texts(read):
    text = "Person,links,rechts,Urteil\nVP01,Caf\u00e9,Tee,6\nVP02,Tee,cafe\u0301,5\n"
    assert read(text) == [("all", "Café", "Tee", 5.5)]


@pytest.mark.parametrize("text", ["word2,rating\nbus,8.25\n", "rater,word,rating\np1,bus,8\np2,bus,7\n"])
def test_a_table_with_one_column_of_texts_is_refused(read, text):
    with pytest.raises(InputError, match="second column of texts"):
        read(text)


def test_a_folder_gives_its_test_split(tmp_path):
    for name in ("MEN_dataset_lemma_form.dev", "MEN_dataset_lemma_form.test", "MEN_dataset_lemma_form_full"):
        (tmp_path / name).write_text("cat-n dog-n 41.0\n")
    assert load_rated("men", tmp_path).source == str(tmp_path / "MEN_dataset_lemma_form.test")


def test_a_mean_row_with_a_typeset_minus_is_left_out(read):
    rows = "".join(f"{first},{second},−{place}\n" for place, (first, second) in enumerate(PAIRS, 1))
    assert [item.rating for item in read(f"word1,word2,rating\n{rows}mean,all,−3\n")] == [-1, -2, -3, -4, -5]


@pytest.mark.parametrize("code", ["99", "999.0", "-9", "-99", "888"])
def test_a_missing_value_code_is_left_out_and_named(read, caplog, code):
    assert read(f"{CLEAN}sun,moon,{code}\ncat,dog,{code}\n") == ITEMS
    assert named_lines(caplog) == [7, 8]


def test_minus_one_is_missing_on_a_scale_from_1_to_7(read):
    assert len(read("word1,word2,rating\ncar,bus,7\ncar,king,1\ncar,auto,-1\n")) == 2


def test_99_is_a_rating_on_a_scale_to_100(read):
    assert read("word1,word2,rating\ncar,bus,70\ncar,king,4\ncar,auto,99\n")[-1].rating == 99
