"""Annotated corpora, from CoNLL-U and from a small spaCy pipeline, as far as their counts. These need no server."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import samples
from ndsm import InputError
from ndsm.core.store.manifest import Manifest
from ndsm.core.store.schema import PATTERN_KINDS
from ndsm.core.text.grammar import slot_names
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.segmentation import segmented
from ndsm_loader.config import Recipe
from ndsm_loader.corpus import patterns
from ndsm_loader.corpus.dependencies import DependencyWindow, Slots, count_dependencies, count_trees
from ndsm_loader.corpus.passes import read_corpus
from ndsm_loader.corpus.pos import tag_probabilities
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import Shard
from ndsm_loader.corpus.tagging import retokenised
from ndsm_loader.corpus.workers import start_workers
from ndsm_loader.documents.passages import Word
from treebanks import conllu, pipeline, text_of

UNIVERSAL = [
    "Big/big/ADJ/2/amod dogs/dog/NOUN/3/nsubj chased/chase/VERB/0/root mice/mouse/NOUN/3/obj in/in/ADP/7/case "
    "city/city/NOUN/7/compound parks/park/NOUN/3/obl",
    "Cats/cat/NOUN/5/nsubj:pass and/and/CCONJ/3/cc mice/mouse/NOUN/1/conj were/be/AUX/5/aux:pass "
    "chased/chase/VERB/0/root by/by/ADP/7/case dogs/dog/NOUN/5/obl:agent",
    "Dogs/dog/NOUN/3/nsubj are/be/AUX/3/cop big/big/ADJ/0/root",
]
CLEAR = [
    "Big/big/ADJ/2/amod dogs/dog/NOUN/3/nsubj chased/chase/VERB/0/ROOT mice/mouse/NOUN/3/dobj in/in/ADP/3/prep "
    "city/city/NOUN/7/compound parks/park/NOUN/5/pobj",
    "Cats/cat/NOUN/5/nsubjpass and/and/CCONJ/1/cc mice/mouse/NOUN/1/conj were/be/AUX/5/auxpass "
    "chased/chase/VERB/0/ROOT by/by/ADP/5/agent dogs/dog/NOUN/6/pobj",
    "Dogs/dog/NOUN/2/nsubj are/be/AUX/0/ROOT big/big/ADJ/2/acomp",
]
TIGER = [
    "Big/big/ADJ/2/nk dogs/dog/NOUN/3/sb chased/chase/VERB/0/ROOT mice/mouse/NOUN/3/oa in/in/ADP/3/mo "
    "city/city/NOUN/7/pnc parks/park/NOUN/5/nk",
    "Cats/cat/NOUN/4/sb and/and/CCONJ/1/cd mice/mouse/NOUN/2/cj wurden/werden/AUX/0/ROOT "
    "chased/chase/VERB/4/oc by/by/ADP/5/sbp dogs/dog/NOUN/6/nk",
    "Dogs/dog/NOUN/2/sb are/be/AUX/0/ROOT big/big/ADJ/2/pd",
]
ARCS = {
    ("chase", "subject", "dog"): 2,
    ("chase", "object", "mouse"): 1,
    ("chase", "object", "cat"): 1,
    ("chase", "… in X", "park"): 1,
    ("dog", "subject of", "chase"): 2,
    ("dog", "modifier", "big"): 1,
    ("dog", "… is X", "big"): 1,
    ("big", "modifies", "dog"): 1,
    ("big", "X is …", "dog"): 1,
    ("mouse", "object of", "chase"): 1,
    ("mouse", "and/or", "cat"): 1,
    ("cat", "object of", "chase"): 1,
    ("cat", "and/or", "mouse"): 1,
    ("park", "X in …", "chase"): 1,
    ("park", "noun modifier", "city"): 1,
    ("city", "noun modifier of", "park"): 1,
}


@pytest.fixture
def read(tmp_path):
    """Reads CoNLL-U of these sentences or, with a `tagger`, any corpus. The corpus and manifest are kept on it."""

    def reader(corpus, **settings):
        if "tagger" not in settings:
            (tmp_path / "a.conllu").write_text(corpus if isinstance(corpus, str) else conllu(corpus))
            corpus = tmp_path / "a.conllu"
        reader.corpus, reader.manifest = Corpus(Recipe(corpus=corpus, **settings)), Manifest("", {}, {})
        return read_corpus(reader.corpus, workers, tmp_path, reader.manifest)

    with start_workers(None, 2) as workers:
        yield reader


def words(text):
    return [text.lexicon.names[word] for stream in text.streams for word in stream.words if word >= 0]


def slots_of(text):
    return Slots(text.lexicon.stop, np.array([text.lexicon.ids["in"]]))


def named(text, context):
    slot, word = divmod(context, len(text.lexicon))
    return slot_names(["in"])[slot], text.lexicon.names[word]


def arcs(text):
    counts = text.total("", count_dependencies, slots_of(text)).contexts.todok()
    return {(text.lexicon.names[word], *named(text, context)): n for (word, context), n in counts.items()}


@pytest.mark.parametrize("sentences", [UNIVERSAL, CLEAR, TIGER])
def test_each_scheme_of_labels_gives_the_same_relations(read, sentences):
    assert arcs(read(sentences)) == ARCS


def test_a_tagger_gives_what_its_conllu_gives_and_no_path(read, tmp_path):
    expected = words(read(CLEAR))
    text = read(text_of(CLEAR), tagger=pipeline(tmp_path / "private", CLEAR), shard_megabytes=0)
    assert len(text.streams) == 3 and arcs(text) == ARCS
    assert words(text) == expected
    assert read.manifest.settings == {"tagger": "en_lookup 1.0.0"} and "private" not in repr(read.manifest)


def test_a_term_takes_its_heads_relations(read):
    found = arcs(read(UNIVERSAL, terms=["city park"]))
    assert found["chase", "… in X", "city park"] == found["city park", "X in …", "chase"] == 1
    assert not any("noun modifier" in relation for _, relation, _ in found)


def test_a_phrase_has_its_words_contexts_but_for_each_other(read):
    text = read(UNIVERSAL[:1])
    (stream,) = text.streams
    window = DependencyWindow(slots_of(text), np.unique(slots_of(text).contexts(stream)[2]))
    counts = window.around(stream, np.array([0]), np.array([0]), np.array([1]), 1)
    assert [named(text, context) for context in window.columns[counts.indices]] == [("subject of", "chase")]


def test_clauses_and_trees_do_not_depend_on_the_shards(read):
    found = []
    for size in (0, 32):
        text = read(UNIVERSAL * 3, shard_megabytes=size)
        clauses = text.total("", count_dependencies, slots_of(text)).clauses
        names = text.lexicon.names
        assert {(names[v], names[s], names[o], n) for v, s, o, n in clauses.iter_rows()} == {
            ("chase", "dog", "mouse", 3),
            ("chase", "dog", "cat", 3),
        }
        found.append({size: rows.tolist() for size, rows in count_trees(text.streams, text.lexicon).items()})
    assert found[0] == found[1]
    assert [-1, -1, -1, 1, 2, 1, 1, -1, 1, 0, 15, 1, 3] in found[0][3]  # dogs chased mice


@pytest.mark.parametrize("trees", [True, False])
def test_noun_phrases_come_from_trees_or_from_tags_alone(read, trees):
    sentence = " ".join(word if trees else word.rsplit("/", 2)[0] + "/_/_" for word in UNIVERSAL[0].split())
    text = read([sentence])
    (stream,) = text.streams
    assert stream.parse.phrase.tolist() == [1, 1, -1, 3, -1, 6, 6] and text.parsed == trees


def test_hearst_patterns_join_the_heads_of_noun_phrases(read):
    text = read(
        [
            "views/view/NOUN/0/root such/such/ADJ/8/case as/as/ADP/2/fixed large/large/ADJ/8/amod "
            "shared/share/VERB/8/amod local/local/ADJ/8/amod system/system/NOUN/8/compound roles/role/NOUN/1/nmod "
            "and/and/CCONJ/11/cc access/access/NOUN/11/compound locks/lock/NOUN/8/conj"
        ]
    )
    lexicon, (stream,) = text.lexicon, text.streams
    classes = tag_probabilities(text.tag_counts(), lexicon)
    assert classes[lexicon.ids["view"]].tolist() == [0, 1, 0, 0]
    tags = patterns.word_tags(lexicon, classes), patterns.form_tags(text.streams.forms, lexicon)
    found = patterns.find_patterns(stream, *tags).select("kind", "x", "y").iter_rows()
    assert {(PATTERN_KINDS[kind], lexicon.names[x], lexicon.names[y]) for kind, x, y in found} == {
        ("hyponymy", "role", "view"),
        ("hyponymy", "lock", "view"),
        ("coordination", "lock", "role"),
    }


def test_a_form_has_one_lemma_for_each_part_of_speech(read, tmp_path):
    sentences = [
        *["leaves/leaf/NOUN/2/nsubj fall/fall/VERB/0/ROOT"] * 3,
        "Leaves/Leaves/PROPN/0/ROOT",
        "Ann/Ann/PROPN/2/nsubj leaves/leave/VERB/0/ROOT SQL/sql/NOUN/2/dobj",
    ]
    tagger = pipeline(tmp_path / "model", sentences)
    text = read(text_of(sentences), tagger=tagger)
    assert Counter(words(text)) == {"leaf": 4, "fall": 3, "ann": 1, "leave": 1, "SQL": 1}
    stored = samples.stored(text.lexicon)
    assert stored.read("Leaves fell, leaving").words == ("leaf", "fall", "leave")
    assert words(read(text_of(sentences), tagger=tagger, keep_forms=True)).count("leaves") == 5
    assert "Ann" in words(read(text_of(sentences), tagger=tagger, keep_case=True))


def test_the_dictionary_mends_a_taggers_slips(read, tmp_path):
    given = {
        "data": "datum",
        "tables": "tables",
        "table": "table",
        "queries": "querie",
        "building": "building",
        "build": "build",
        "zorbi": "zorbus",
    }
    sentences = [
        f"a/a/DET/2/det {form}/{lemma}/NOUN/0/ROOT ././PUNCT/2/punct" for form, lemma in given.items()
    ]
    text = read(text_of(sentences), tagger=pipeline(tmp_path / "model", sentences))
    assert words(text)[1::2] == ["data", "table", "table", "query", "building", "build", "zorbus"]


def test_tagged_text_keeps_its_lines_and_a_querys_tokens(read, tmp_path):
    (tmp_path / "a.txt").write_text("The write-ahead logs\ndon't fail.\n\nDogs and/or\ncats do.\n")
    text = read(tmp_path / "a.txt", tagger="blank:en")
    shard = Shard.load(text.streams.shards[0])
    forms = shard.forms["form"].gather(shard.tokens).to_list()
    assert " ".join(forms) == "The write-ahead logs don't fail . Dogs and / or cats do ."
    assert shard.lines.tolist() == [0, 3, 6, 6, 10, 13]
    assert read.manifest.corpus["documents"] == 2 and {"log", "dog"} <= set(words(text))


@given(st.data())
def test_retokenising_keeps_the_text_and_a_tree(data):
    forms = data.draw(
        st.lists(st.sampled_from(["a", "b/c", "-", "n't", ".", "(x)", "猫"]), min_size=1, max_size=8)
    )
    order = data.draw(st.permutations(range(len(forms))))
    heads = {word: data.draw(st.sampled_from(order[:at] or [word])) for at, word in enumerate(order)}
    given = [
        Word(form, form, "X", heads[at], "dep", data.draw(st.booleans())) for at, form in enumerate(forms)
    ]
    tokens = retokenised(given, Normaliser())
    assert "".join(token.form for token in tokens) == "".join(forms)
    above = list(range(len(tokens)))
    for _ in tokens:
        above = [at if at < 0 else tokens[at].head for at in above]
    assert set(above) == {-1} and [token.head for token in tokens].count(-1) == 1


def test_chinese_is_read_and_queried_without_spaces(read, tmp_path):
    sentences = [
        "我们/_/PRON/2/nsubj 研究/_/VERB/0/ROOT 生命/_/NOUN/4/compound:nn 起源/_/NOUN/2/dobj",
        "研究生/_/NOUN/2/nsubj 研究/_/VERB/0/ROOT SQL/_/NOUN/4/compound:nn 数据库/_/NOUN/2/dobj",
    ]
    tagger = pipeline(tmp_path / "model", sentences, "zh")
    texts = text_of(sentences, "")
    for text in (lambda: read(sentences, language="zh"), lambda: read(texts, tagger=tagger, language="zh")):
        lexicon = samples.stored(text().lexicon)
        assert lexicon.read("研究生命起源。").words == ("研究", "生命", "起源")
        reading = lexicon.read("熊猫研究SQL，数据库")
        assert (reading.words, reading.unknown) == (("研究", "SQL", "数据库"), ("熊猫",))
    assert words(read(sentences, language="zh", terms=["生命起源"]))[2] == "生命 起源"


@given(st.text("猫狗鱼a1", min_size=1, max_size=12), st.sets(st.text("猫狗鱼", min_size=1, max_size=3)))
def test_segmenting_loses_nothing(token, known):
    assert "".join(segmented(token, lambda word: 0.01 * (word in known))) == token


@pytest.mark.parametrize(
    ("corpus", "settings", "message"),
    [
        (["Dogs bark."], {"tagger": "no_such_pipeline"}, "Cannot load the spaCy pipeline no_such_pipeline"),
        (["Dogs bark."], {"tagger": "blank:de"}, "is for the language de"),
        (["Dogs bark."], {"tagger": "blank:en", "tokenised": True}, "finds the words itself"),
        (["Dogs bark."], {"tagger": "blank:en", "window": "dependency"}, "gave no trees"),
        (["Dogs bark."], {"tagger": None, "window": "dependency"}, "needs a parse"),
        (["dogs/dog/NOUN/_/_ bark/bark/VERB/_/_"], {"window": "dependency"}, "CoNLL-U has no trees"),
        (["dogs/dog/NOUN/7/nsubj"], {}, "line 1: word 1 has the head 7"),
        (["dogs/dog/NOUN/2/nsubj bark/bark/VERB/1/conj"], {}, "make a circle"),
    ],
)
def test_what_cannot_work_is_refused(read, corpus, settings, message):
    with pytest.raises(InputError, match=message):
        read(corpus, **settings)
