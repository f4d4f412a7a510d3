"""Searching a list."""

from samples import run


def test_search_finds_what_scoring_every_pair_would(english, tmp_path):
    glossary = [*english.words[300:700], "heart attack", "stock exchange", "qzx", "=1+1"]
    for text in ("share market", "cardiac arrest"):
        every = english.score([(text, entry) for entry in glossary]).nlargest(3, "score")
        assert [row["match"] for row in english.search(text, glossary, top=3)] == every.text2.tolist()
    (tmp_path / "in.txt").write_text("\n".join(glossary))
    (tmp_path / "for.txt").write_text("heart attacks\nzzqx\n")
    result = run(
        "search",
        "--for",
        tmp_path / "for.txt",
        "--in",
        tmp_path / "in.txt",
        "--top",
        1,
        "--model",
        "network",
        "--json",
        network=english,
    )
    assert [(row["match"], row["unknown"]) for row in result.json()] == [
        ("heart attack", ""),
        (None, "zzqx"),
    ]
    assert "'qzx'" in result.err
