"""The command that says how words are related."""

from pathlib import Path
from typing import Any

from ndsm.cli.adapter import Session, command
from ndsm.core.errors import InputError
from ndsm.core.messages import notice
from ndsm.io import sheets
from ndsm.network import Network


@command(
    Network.relate_pairs,
    words="Two words; or one, to list the words that it is related to.",
    pairs="A table of pairs. Prints it as CSV, with the relation and each measure.",
    train="A table of pairs with a `relation` column, to fit the classifier to.",
    out="Where --train writes its model. Default: relations.toml.",
    model="A model file from --train, for two words or --pairs.",
)
def relate(
    session: Session,
    words: list[str] | None = None,
    *,
    pairs: Path | None = None,
    train: Path | None = None,
    out: Path | None = None,
    model: Path | None = None,
    replace: bool = False,
    show_offensive: bool = False,
    **options: Any,
) -> None:
    """Say how two words are related.

    The answer is synonym, antonym, hypernym (the second is broader), hyponym, co-hyponym, meronym (the second is a
    part), holonym, related, unrelated, or unsure.
    """
    words = words or []
    if sum(map(bool, (words, pairs, train))) != 1 or len(words) > 2:
        raise InputError("Give one or two words, or --pairs, or --train. Put a term in quotation marks.")
    if out and not train:
        raise InputError("--out has no effect without --train. Other results go to standard output.")
    if model and (train or len(words) == 1):
        raise InputError("--model has no effect here. It applies to two words, or to --pairs.")
    if train:
        out = sheets.free(out or Path("relations.toml"), replace)
        trained = session.net.train_relations(train, **options)
        trained.save(out, replace)
        notice(f"Wrote {out}. Use it with --model {out}.")
        session.show(trained)
    elif pairs:
        with session.net.relate_rows(pairs, model=model, **options) as related:
            session.show_table(related)
    elif len(words) == 1:
        session.show(session.net.relations(*words, show_offensive=show_offensive))
    else:
        session.show(session.net.relate(*words, model=model))
