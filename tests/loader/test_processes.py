"""One network in several processes."""

import multiprocessing
import operator
import pickle

import joblib
import pytest

import ndsm

WORDS = ["dog", "hammer", "apple", "horse"] * 3
inherited = []


def nearest(word):
    return [inherited[0].neighbours(word, 3).words for _ in range(10)][-1], inherited[0].compare(
        word, "a cow"
    ).score


def close_inherited():
    inherited[0].close()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="Windows has no fork.")
def test_a_forked_process_gets_its_own_connection(story):
    with ndsm.open(story.graph.connection.folder) as net:
        inherited[:] = [net]
        expected = list(map(nearest, WORDS))
        with multiprocessing.get_context("fork").Pool(3) as pool:
            answers = pool.map_async(nearest, WORDS, chunksize=1)
            assert list(map(nearest, WORDS)) == expected
            assert answers.get(60) == expected
            pool.apply(close_inherited)
        assert nearest("dog") == expected[0]


def test_joblib_takes_a_network(toy):
    ask = operator.methodcaller("query", "MATCH (word:Word) RETURN count(word) AS words")
    frames = joblib.Parallel(2)(joblib.delayed(ask)(toy) for _ in range(3))
    assert [frame.words[0] for frame in frames] == [len(toy.words)] * 3


def test_a_pickle_holds_the_source_and_no_password(toy, monkeypatch):
    address, (_, password) = toy.graph.connection.login()
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    with ndsm.open(address) as remote:
        for net in (toy, remote):
            pickled = pickle.dumps(net)
            assert password.encode() not in pickled and len(pickled) < 500
            with pickle.loads(pickled) as copy:
                assert copy.neighbours("cat")[0].word == "dog"
            assert pickle.loads(pickled).graph is copy.graph
            assert copy.neighbours("car")[0].word == "night bus"
    with pytest.raises(ndsm.InputError, match="folder or its address"):
        pickle.dumps(ndsm.open(toy.graph.connection.driver))


def test_a_copy_refuses_a_network_that_was_rebuilt(toy):
    identity = toy.graph.manifest["id"].encode()
    copy = pickle.loads(pickle.dumps(toy).replace(identity, identity[::-1]))
    with pytest.raises(ndsm.InputError, match="rebuilt"):
        copy.neighbours("cat")
