"""How text becomes words in each language, and that a stored lexicon carries its rules."""

from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ndsm
from ndsm import InputError
from ndsm.core.text import dictionaries, lists, normaliser
from ndsm.core.text.languages import rules_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.support import language_notes
from ndsm.core.text.tally import tally
from ndsm.core.text.tokens import is_word
from ndsm_loader.config import Recipe
from ndsm_loader.sources.common_words import general_lexicon
from samples import stored

GERMAN = """Der Reis ist gar. Die Reise war schön. Wir reisen gern. Der Stahl ist hart. Der Dieb stahl Geld.
Die Vögel fliegen. Die Schulen sind neu. Wir schulen Lehrer. Die Straße ist nass. Die Strasse ist breit.
Heute regnet es nicht. Es regnet heute. Die Würde bleibt. Er würde bleiben. Er kocht und macht das Bett."""


@cache
def lexicon_of(language, text, **settings):
    rules = Normaliser(language, **settings)
    counted = tally(Counter(filter(is_word, rules.tokens(text))), rules, 1000, ())
    return stored(counted.lexicon(counted.counts))


def words(lexicon, text):
    return " ".join(token.word or f"{token.text}?" for token in lexicon.read(text).content)


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german") / "net"
    ndsm.build(folder, corpus=[GERMAN] * 3, language="deu", dimensions=8)
    with ndsm.open(folder) as net:
        yield net
    ndsm.stop(folder)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Reis Reise reisen Stahl stehlen Vogel", "Reis Reise reisen Stahl stehlen Vogel"),
        ("stahl Vögel Schulen schulen Dieben", "stehlen Vogel Schule schulen Dieb"),
        ("Heute Regnet", "heute regnen"),
        ("Strasse STRASSE Straßen", "Straße Straße Straße"),
        ("REIS reis", "Reis Reis"),
        ("Er würde die Würde", "Würde"),
        ("Die Macht macht", "Macht? machen"),
        ("Koch kocht", "Koch? kochen"),
    ],
)
def test_german_nouns_keep_apart_from_verbs(german, text, read):
    assert words(german.graph.lexicon, text) == read


def test_a_german_network_tells_rice_from_a_journey(german):
    assert german.compare("Reis", "Reise").score < 0.99
    assert german.compare("die Vögel", "der Vogel").score == pytest.approx(1)
    assert german.info().manifest["settings"]["language"] == "de"


@pytest.mark.parametrize(
    ("language", "pairs"),
    [
        (
            "de",
            "Gute>gut Prozesse>Prozess Prozess>Prozess Flüsse>Fluss Füße>Fuß Masse>Masse Maße>Maß besser>besser",
        ),
        ("fr", "eaux>eau été>été n'>ne aimait>aimer"),
        ("it", "porta>porta porto>porto gatti>gatto"),
        ("cs", "nedobrý>nedobrý nemám>nemám domy>dům"),
        ("nl", "huisje>huisje fiets>fiets"),
        ("hi", "किताबें>किताब"),
    ],
)
def test_only_inflections_are_merged(language, pairs):
    lemmas = dict(pair.split(">") for pair in pairs.split())
    assert {form: Normaliser(language).lemma(form) for form in lemmas} == lemmas


@pytest.mark.parametrize(
    ("language", "text", "read"),
    [
        ("fr", "L'eau d’eau qu'une eau aujourd'hui", "eau eau eau aujourd'hui"),
        ("fr", "Il n'aime pas la force, la valeur, l'été", "n' aime pas force valeur été"),
        ("it", "dell'acqua un'acqua il lavoro", "acqua acqua lavoro"),
        ("ca", "l'aigua d'aigua porta'l", "aigua aigua porta"),
        ("uk", "м'яч", "м'яч"),
        ("tr", "IŞIK ışık İlik ILIK İzmir'de", "ışık ışık ilik ılık izmir"),
        ("el", "ΝΌΜΟΣ νόμοσ ο νομός", "νόμος νόμος νομός"),
        ("ru", "этот человек не там", "человек не"),
    ],
)
def test_case_and_elision_follow_the_language(language, text, read):
    assert words(lexicon_of(language, text, lemmas=False), text) == read


LANGUAGES = sorted(lists.shipped("languages"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_negation_is_read_as_one_and_each_article_too(language):
    rules, empty = rules_of(language), Lexicon(Normaliser(language, lemmas=False), ["x"], [1])
    for word in rules.negations:
        text = f"{word}x" if word in rules.elided else f"{word} x"
        assert any(map(empty.is_negation, empty.read(text).content)), word
    for word in rules.articles:
        reading = empty.read(f"{word}x" if word in rules.elided else f"{word} x")
        assert empty.is_article(reading.tokens[0]), word
        assert reading.content == reading.tokens[1:]


SENTENCES = {
    "en": "the dog doesn't chase a cat 5 -5 m² m2 naïve",
    "fr": "le chien n'aime pas l'eau été ete",
    "tr": "ılık ilik bir kır kir değil",
    "el": "ο νόμος νομός δεν άνθρωπος",
}


@given(st.sampled_from(sorted(SENTENCES)), st.data())
def test_texts_read_alike_only_if_their_words_are_the_same(language, data):
    lexicon = lexicon_of(language, SENTENCES[language], lemmas=False)
    first, second = data.draw(
        st.tuples(*[st.lists(st.sampled_from(SENTENCES[language].split()), max_size=3)] * 2)
    )
    readings = ([token.word for token in lexicon.read(" ".join(text)).tokens] for text in (first, second))
    assert (next(readings) == next(readings)) == (first == second)


@given(st.sampled_from(sorted(SENTENCES)), st.data())
def test_case_punctuation_and_look_alike_characters_change_no_word(language, data):
    lexicon = lexicon_of(language, SENTENCES[language], lemmas=False)
    plain = data.draw(st.lists(st.sampled_from(SENTENCES[language].split()), min_size=1, max_size=4))
    disguises = st.sampled_from(
        [
            lambda word: (word.replace("i", "İ") if language == "tr" else word).upper(),
            lambda word: f"“{word}”,",
            lambda word: word.replace("'", "´").replace("-", "−"),
            lambda word: "".join(chr(ord(c) + 0xFEE0) if c.isascii() else c for c in word),
        ]
    )
    disguised = lexicon.read(" ".join(data.draw(disguises)(word) for word in plain))
    assert [t.word for t in disguised.tokens] == [t.word for t in lexicon.read(" ".join(plain)).tokens]
    assert disguised.symbols == ()


def test_a_stored_lexicon_needs_no_installed_list(monkeypatch):
    lexicon = stored(
        Lexicon(Normaliser(), ["mouse", "cytokine", "run", "the", "not", "heart attack"], [0] * 6)
    )
    for name in ("rules_of", "lemmatiser", "dictionary", "general_frequencies"):
        monkeypatch.setattr(normaliser, name, None)
    assert (
        words(lexicon, "The mice's cytokines, not running heart attacks")
        == "mouse cytokine not run heart attack"
    )
    assert lexicon.negation.tolist() == [False, False, False, False, True, False]


def test_general_frequencies_take_ordinary_spellings():
    assert dictionaries.general_frequencies("de")["groß"] > 1e-5
    assert words(general_lexicon(Normaliser("el", lemmas=False), 2000), "Άνθρωπος") == "άνθρωπος"


@pytest.mark.parametrize("saved", ["Dog\nnot\nCAT\n", "dog, not,cat", "# Mine\ndog | a pet\nnot cat\n"])
def test_a_users_stop_list_is_stored_and_keeps_negations(tmp_path, saved):
    (tmp_path / "stop.txt").write_text(saved)
    rules = Recipe(encoder=True, keep_forms=True, stop_words=tmp_path / "stop.txt").normaliser()
    lexicon = stored(Lexicon(rules, ["the", "dog", "not", "cat", "pet"], [0] * 5))
    assert words(lexicon, "the dog not cat pet") == "the not pet"


@pytest.mark.parametrize("code", ["xx", "german", "", "und"])
def test_an_unknown_language_is_refused(code):
    with pytest.raises(InputError, match="ISO 639"):
        Recipe(encoder=True, language=code)


def test_what_a_language_lacks_is_said():
    assert not [*language_notes(Normaliser("de")), *language_notes(Normaliser("nb"))]
    (note,) = language_notes(Normaliser("yo"))
    assert all(lack in note for lack in ("lemmatiser", "stop list", "negations", "frequencies", "offensive"))


@pytest.mark.parametrize(
    ("language", "everyday", "slur"),
    [
        ("pt", "comer", "puta"),
        ("it", "pesce", "stronzo"),
        ("tr", "yahudi", "orospu"),
        ("de", "Vogel", "Hure"),
    ],
)
def test_only_offensive_words_are_hidden(language, everyday, slur):
    assert Lexicon(Normaliser(language), [everyday, slur], [0, 0]).offensive == {slur}


@pytest.mark.parametrize(
    "given",
    [
        {"window": 5},
        {"min_count": 2},
        {"keep_case": True},
        {"encoding": "cp1252"},
        {"workers": 2},
        {"esa": True},
    ],
)
def test_an_option_with_no_effect_is_refused(given):
    with pytest.raises(InputError, match=f"`{next(iter(given))}` has no effect without `corpus`"):
        Recipe(encoder=True, **given)


def test_senses_are_english():
    with pytest.raises(InputError, match="English WordNet"):
        Recipe(encoder=True, senses=True, language="fr")


@pytest.mark.parametrize("key", ["{}_{}", "{}|{}", "/c/en/{}/{}"])
def test_tagged_keys_are_found_by_their_words(key, caplog):
    entries = [("dog", "NOUN"), ("run", "VERB"), ("run", "NOUN"), ("the", "DET"), ("night_bus", "NOUN")]
    dog, verb, noun, _, bus = names = [key.format(*entry) for entry in entries]
    lexicon = stored(Lexicon(Normaliser(), names, [0] * 5))
    assert lexicon.read("The dogs, night bus").words == (dog, bus)
    assert lexicon.read(noun).words == (noun,)
    assert not caplog.text
    assert lexicon.read("run").words == (verb,)
    assert f"{verb}, {noun}" in caplog.text


def test_a_multiword_token_is_read_as_its_words():
    rules = Normaliser(keep_case=True, pretokenised=True)
    lexicon = stored(
        Lexicon(rules, ["do", "not", "work", "is", "n't"], [0] * 5, {}, {"doesn't": ["do", "not"]})
    )
    assert [token.word for token in lexicon.read("Doesn’t work, isn't.").tokens] == [
        "do",
        "not",
        "work",
        "is",
        "n't",
    ]


@pytest.mark.parametrize("typed", ["ΚΥΒΕΡΝΗΣΗ", "κυβερνηση", "ΚΥΒΕΡΝΗΣΕΙΣ", "Η ΚΥΒΕΡΝΗΣΗ ΕΙΝΑΙ"])
def test_greek_is_read_without_its_accents(typed):
    assert words(lexicon_of("el", "Η κυβέρνηση είναι νέα."), typed) == "κυβέρνηση"


def test_an_encoder_is_given_the_standard_spelling():
    assert lexicon_of("el", "Η κυβέρνηση είναι νέα.").in_standard_spelling("ΝΕΑ ΚΥΒΕΡΝΗΣΗ") == "νέα κυβέρνηση"
    assert (
        lexicon_of("de", GERMAN).in_standard_spelling("DER LEHRER ist HART, XYZ")
        == "der Lehrer ist hart, XYZ"
    )


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("Der Dieb kocht den Reis", "Den Reis kocht der Dieb", False),
        ("Der Dieb kocht den Reis", "Der Reis kocht den Dieb", True),
        ("Der Dieb kocht den Reis", "Den Dieb kocht der Reis", True),
        ("Ein Dieb kocht den Reis", "Der Dieb kocht einen Reis", False),
        ("Die Schule kocht die Straße", "Die Straße kocht die Schule", True),
    ],
)
def test_german_roles_go_by_case(german, first, second, differ):
    assert ("roles" in [part.name for part in german.compare(first, second).parts]) == differ


def test_a_german_noun_is_no_name(german):
    assert german.graph.usage["capitalised"].any() and not german.graph.name_shares.any()


def test_a_german_word_that_ends_like_a_diminutive_has_its_lemma():
    lemmas = list(map(Normaliser("de").lemma, ("Wochen", "Menschen", "politischen", "Häuschen")))
    assert lemmas == ["Woche", "Mensch", "politisch", "Häuschen"]
