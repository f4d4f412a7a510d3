"""The sets of paraphrases, of inferences and of senses in running text."""

import pytest

from ndsm import InputError

TAGGED = """<corpus><text id="d0"><sentence id="d0.s0">
<wf>We</wf><wf>fished</wf><wf>from</wf><wf>the</wf><instance id="d0.s0.t0">bank</instance><wf>of</wf><wf>the</wf>
<instance id="d0.s0.t1">river</instance><wf>near</wf><instance id="d0.s0.t2">qzx</instance>
</sentence></text></corpus>"""


@pytest.fixture
def evaluate(english, tmp_path):
    def evaluate(name, text, **options):
        (tmp_path / "dev.csv").write_text(text)
        return english.evaluate(name, tmp_path, **options)

    return evaluate


def test_sts_has_no_header_no_quoting_and_rows_of_any_width(evaluate):
    (row,) = evaluate(
        "sts",
        'news\tx\t2012\t1\t5.0\t"A dog runs.\tA dog is running.\tsource\tsource\n'
        "news\tx\t2012\t2\t3.0\tA dog runs.\tA puppy plays.\n"
        "news\tx\t2012\t3\t0.0\tA dog runs.\tTaxes rose again.\n",
    )
    assert (row["items"], row["rho"]) == (3, pytest.approx(1))


def test_paws_gives_the_area_under_the_curve(evaluate):
    (row,) = evaluate(
        "paws",
        "sentence1,sentence2,label\nthe cat chased the dog,the dog was chased by the cat,1\n"
        "the cat chased the dog,the dog chased the cat,0\nthe cat chased the dog,the cat chased the dog,0\n",
    )
    assert (row["items"], row["auc"]) == (3, 0.5)


def test_semantoneg_asks_for_the_paraphrase(evaluate):
    (row,) = evaluate(
        "semantoneg",
        "Sentence;Paraphrase;Other1;Other2\n"
        "It is not possible.;It is impossible.;It is possible.;It is not impossible.\n"
        "It is good.;It is bad.;It is fine.;It is not good.\n",
    )
    assert (row["items"], row["accuracy"]) == (2, 0.5)


def test_sugarcrepe_needs_the_paraphrases_to_be_the_closest_of_three_pairs(evaluate):
    rows = evaluate(
        "sugarcrepe",
        "kind,caption,paraphrase,other\nswap_obj,a man holds a dog,a dog is held by a man,a dog holds a man\n"
        "replace_att,a man holds a dog,taxes rose,taxes rose again\n",
    )
    assert {row["group"]: row["accuracy"] for row in rows} == {"swap": 1, "replace": 0}


def test_breaking_nli_tests_the_relation(evaluate):
    text = (
        "label,sentence1,sentence2\nentailment,He plays a guitar.,He plays an instrument.\n"
        "Contradiction,Her hat is red.,Her hat is blue.\ncontradiction,He has a car.,He has an automobile.\n"
    )
    rows = evaluate("breaking_nli", text)
    assert {row["label"]: row["accuracy"] for row in rows} == {"contradiction": 0.5, "entailment": 1}
    with pytest.raises(InputError, match="gives no relation"):
        evaluate("breaking_nli", text, model="composition=additive")
    with pytest.raises(InputError, match="maybe"):
        evaluate("breaking_nli", text.replace("entailment", "maybe"))


def test_a_set_that_lacks_a_column_is_refused(evaluate):
    with pytest.raises(InputError, match="other2"):
        evaluate("semantoneg", "sentence,paraphrase,other1\na,b,c\n")


def test_a_word_with_no_sense_counts_as_wrong(english, tmp_path):
    (tmp_path / "set.data.xml").write_text(TAGGED)
    keys = tmp_path / "set.gold.key.txt"
    keys.write_text("d0.s0.t0 bank%1:17:01::\nd0.s0.t1 river%1:17:00::\nd0.s0.t2 dog%1:05:00::\n")
    (row,) = english.evaluate("wsd", tmp_path)
    assert (row["items"], row["covered"], row["accuracy_covered"]) == (3, 2, 1)
    assert row["accuracy"] == pytest.approx(2 / 3)
    keys.write_text("d0.s0.t0 bank%1:17:01::\n")
    with pytest.raises(InputError, match="no key for the instance"):
        english.evaluate("wsd", tmp_path)
