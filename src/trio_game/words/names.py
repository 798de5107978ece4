"""People's own text, made fit to print."""

import unicodedata

from trio_game.rules import Record
from trio_game.words.catalogue import Words

# What the terminal writes into a record for a player who gave no name.
UNNAMED = "You"
# Controls, surrogates and line breaks, and the marks that turn the text around them backwards.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def safe(text: str, limit: int | None = None) -> str:
    r"""Someone's text on one line, with nothing in it that a terminal would obey.

    Print it with `print`, or hand it to Rich inside a `rich.text.Text`, never as markup.

    >>> print(safe("Zoë\x1b[2J\n"))
    Zoë\x1b[2J\n
    """
    if limit is not None and len(text) > limit:
        text = text[:limit] + "…"
    return "".join(
        ascii(char)[1:-1]
        if char in _BIDI_CONTROLS or unicodedata.category(char) in _UNSAFE_CATEGORIES
        else char
        for char in text
    )


def seat_names(record: Record, words: Words) -> list[str]:
    """A printable name for each seat."""
    first, *others = record.names or ("",) * record.rules.players
    names = ["" if first == UNNAMED else first, *others]
    return [
        safe(name.strip(), 40) or words("seat.player", number=number)
        for number, name in enumerate(names, 1)
    ]
