import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tally import find_acronyms, tally
from ndsm.core.text.tokens import tokenise
from ndsm.graph.texts import Texts
from samples import stored

NAMES = "the it not dog train training aid AIDS IT type 1 2 diabetes well know co-op tract urinary infection".split()
LEXICON = Lexicon(
    Normaliser(), [*NAMES, "urinary tract", "urinary tract infection"], [0] * (len(NAMES) + 2), {"aids": 6}
)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("IL-6, B12 and C++.", "IL-6 , B12 and C++ ."),
        ("fell 3.5% (1,000) in the U.S. now", "fell 3.5 % ( 1,000 ) in the U.S. now"),
        ("nai\u0308ve doesn’t", "naïve doesn't"),
        ("हिन्दी भाषा। مُحَمَّد", "हिन्दी भाषा । مُحَمَّد"),
        ("a+b CD4+ C# AT&T ﬁne soft\u00adly", "a + b CD4+ C# AT&T fine softly"),
        ("doesn´t doesn`t doesn‘t `a` ‘b", "doesn't doesn't doesn't ` a ` ‘ b"),
        ("ｃａｔ 𝐜𝐚𝐭 ＩＬ－６ ㎡ m² H₂O ½ ℝ", "cat cat IL-6 m² m² H₂O ½ ℝ"),
        ("-5 −5 (–5.5) -.5 .5 x=-1", "-5 -5 ( -5.5 ) -.5 .5 x = -1"),
        ("5-6 5–6 5%-6% p.5 --5 - 5", "5-6 5 – 6 5 % - 6 % p . 5 - - 5 - 5"),
        ("👍🏽🇫🇷❤️", "👍🏽 🇫🇷 ❤"),
        ("one—two 'three'", "one — two ' three '"),
    ],
)
def test_tokens(text, tokens):
    assert tokenise(text) == tokens.split()


@given(st.text(st.sampled_from("aZ9é-'.,+ \n_#"), max_size=30))
def test_tokens_lose_nothing_but_spaces(text):
    assert "".join(tokenise(text)) == "".join(text.split())


@pytest.mark.parametrize(
    "pair",
    """dogs>dog playing>play thinking>think measles>measles training>training planning>planning
    mice>mouse cancelled>cancel doesn't>doesn't dog's>dog news>news gone>go cytokines>cytokine
    opera>opera datum>data developed>develop fantasies>fantasy greed>greed symptoms>symptom""".split(),
)
def test_lemmas(pair):
    form, lemma = pair.split(">")
    assert Normaliser().lemma(form) == lemma


def test_other_languages_and_kept_forms():
    assert Normaliser("de").lemma("hunde") == "Hund"
    assert Normaliser(lemmas=False).lemma("dogs") == "dogs"
    assert Normaliser("de").is_stop("und")
    assert not Normaliser("de").is_stop("nicht")


@pytest.mark.parametrize(
    ("text", "words", "unknown"),
    [
        ("The dogs", ["dog"], []),
        ("Urinary tract infections", ["urinary tract infection"], []),
        ("urinary tract, infection", ["urinary tract", "infection"], []),
        ("training trains", ["training", "train"], []),
        ("AIDS aids", ["AIDS", "aid"], []),
        ("IT training", ["IT", "training"], []),
        ("TRAIN IT", ["train"], []),
        ("type 2 diabetes", ["type", "2", "diabetes"], []),
        ("well-known co-op", ["well", "know", "co-op"], []),
        ("not the dog", ["not", "dog"], []),
        ("the it", ["the", "it"], []),
        ("qzx dog qzx-zzq", ["dog"], ["qzx", "qzx-zzq"]),
        ("...", [], []),
    ],
)
def test_reading(text, words, unknown):
    reading = LEXICON.read(text)
    assert (list(reading.words), list(reading.unknown)) == (words, unknown)


def test_a_sign_is_never_lost():
    assert LEXICON.read("type −2").unknown == ("-2",)
    assert LEXICON.read("-2-dog").unknown == ("-2",)
    assert LEXICON.read("“Dog” 😀, $2 + 1% (1/2) dog/aid!").symbols == ("😀", "$", "+", "%", "/")


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1,000 words"):
        LEXICON.read("dog " * 1001)


def test_a_stored_lexicon_reads_alike():
    assert stored(LEXICON).read("The AIDS dogs") == LEXICON.read("The AIDS dogs")


def test_acronyms_stay_apart_and_shouting_does_not():
    forms = {
        "AIDS": 9,
        "aids": 3,
        "aid": 20,
        "DNA": 50,
        "dna": 1,
        "cat": 40,
        "CAT": 2,
        "Cats": 5,
        "US": 30,
        "us": 5,
    }
    counted = tally(forms, Normaliser(), 100, find_acronyms(forms, forms, Normaliser()))
    assert counted.counts == {"AIDS": 9, "aid": 23, "DNA": 51, "cat": 47, "US": 30, "us": 5}


RUNS = st.sampled_from(
    [*NAMES, *"The Dogs dog, THE IT. DOG qzx well-known ... infections (urinary dog's \u200b".split(" ")]
)


@given(st.lists(st.lists(RUNS, max_size=5).map(" ".join), max_size=6))
def test_reading_many_texts_equals_reading_each(texts):
    batch = Texts.read(LEXICON, texts)
    for row, reading in enumerate(map(LEXICON.read, texts)):
        assert batch.ids[row, batch.real[row]].tolist() == [token.id for token in reading.tokens]
        assert batch.ids[row, batch.content[row]].tolist() == [token.id for token in reading.content]
