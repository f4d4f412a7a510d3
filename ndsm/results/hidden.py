"""How every result says that it leaves offensive words out."""

from ndsm.core.messages import option


def hidden_note(count: int, can_show: bool = True) -> str:
    """Empty if no word is hidden. `can_show` says whether the command takes `show_offensive`.

    >>> hidden_note(2), hidden_note(1, can_show=False), hidden_note(0)
    ('2 offensive words; show_offensive=True lists them', '1 offensive word', '')
    """
    if not count:
        return ""
    words, pronoun = ("words", "them") if count > 1 else ("word", "it")
    remedy = f"; {option('show_offensive', True)} lists {pronoun}" if can_show else ""
    return f"{count:,} offensive {words}{remedy}"
