"""Reading a bot's name on a command line, with any arguments for its constructor."""

import ast
import os
import re
from typing import Any, NamedTuple, NoReturn

from trio_game.bots import NAMES
from trio_game.rules.errors import TrioError, quoted

_SPEC = re.compile(r"(?:(?P<source>.+?):)??(?P<name>\w+)(?P<call>\(.*)?", re.S)
_NEXT_ARGUMENT = re.compile(r",(?=\s*\w+\s*=)")
# As text, "false" would count as true.
_WORDS = {"true": True, "false": False, "none": None, "null": None}


class Spec(NamedTuple):
    """`source` is a file or a module, and empty for a built-in bot."""

    source: str
    name: str
    arguments: dict[str, Any]


def read_spec(text: str) -> Spec:
    """
    >>> read_spec("mine.py:Mine(weights=run/last.pt, layers=[64, 64])")
    Spec(source='mine.py', name='Mine', arguments={'weights': 'run/last.pt', 'layers': [64, 64]})
    """
    source, _, name = text.rpartition(":")
    call = ""
    # A file's own name may have brackets in it, so the plain reading comes first.
    if not _exists(source, name) and (found := _SPEC.fullmatch(text)):
        source, name, call = (part or "" for part in found.groups())
    if not _exists(source, name) or text.startswith(":"):
        raise TrioError(
            "unknown_bot",
            f"there is no bot {quoted(text, 200)}: choose from {', '.join(NAMES)}, "
            "or write file.py:Class, package.module:Class or cmd:COMMAND LINE. "
            "Arguments go in brackets, as in 'expert(weights=FILE)'",
        )
    if source == "__main__":
        refuse_bot(text, f"another process cannot import __main__: pass the class {name} itself")
    return Spec(source, name, _arguments(text, call) if call else {})


def refuse_bot(name: str, cause: str) -> NoReturn:
    raise TrioError("bad_bot", f"cannot load {name}: {cause}")


def _exists(source: str, name: str) -> bool:
    """Whether this has the form of a bot's name."""
    if not source:
        return name in NAMES
    is_module = all(part.isidentifier() for part in source.split("."))
    return name.isidentifier() and (source.endswith(".py") or is_module)


def _arguments(spec: str, call: str) -> dict[str, Any]:
    if not call.endswith(")"):
        refuse_bot(spec, "its arguments must end with )")
    inside = call[1:-1].strip().removesuffix(",")
    pieces, arguments = _NEXT_ARGUMENT.split(inside) if inside else [], {}
    while pieces:
        piece = pieces.pop(0)
        key, _, text = piece.partition("=")
        if not (key := key.strip()).isidentifier() or not text.strip():
            refuse_bot(spec, f"write each argument as NAME=VALUE, not {quoted(piece.strip())}")
        if key in arguments:
            refuse_bot(spec, f"{key} is given twice")
        if key == "seed":
            refuse_bot(spec, "each game gives the bot its seed: leave it out")
        while key not in arguments:
            try:
                arguments[key] = _value(text.strip())
            except ValueError:
                if not pieces:
                    refuse_bot(spec, f"{key} is not a Python literal: {quoted(text.strip())}")
                text += f",{pieces.pop(0)}"  # That comma was inside quotes.
    return arguments


def _value(text: str) -> Any:
    """A Python literal. Anything else is text, so that a path needs no quotes."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        if text[0] in "'\"[({":
            raise ValueError(text) from None
    # No shell has expanded it, in quotes. `Path` would also rewrite text that is no path.
    return _WORDS.get(text.lower(), os.path.expanduser(text))  # noqa: PTH111
