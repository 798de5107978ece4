"""Reading JSON as people save it, and refusing what is ambiguous."""

import codecs
import io
import json
from contextlib import suppress
from itertools import islice
from typing import Any, NoReturn, TypeVar

from trio_game.rules.errors import InvalidRecordError, quoted
from trio_game.rules.setups import HOUSE_RULES, Rules

MAX_BYTES = 4 * 1024 * 1024

T = TypeVar("T")
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


def refuse(message: str, code: str = "bad_record", **params: object) -> NoReturn:
    raise InvalidRecordError(code, message, **params) from None


def parse_json(data: bytes | str, limit: int = MAX_BYTES) -> Any:
    # No character takes less than a byte, so only text that might be too long is encoded.
    if len(data) > limit or (isinstance(data, str) and len(data.encode(errors="replace")) > limit):
        refuse(f"it is larger than the limit of {limit >> 20} MiB", "too_large")
    text = (_decode(data) if isinstance(data, bytes) else data).lstrip("\ufeff")
    if not text.strip():
        refuse("it is empty", "not_json")
    try:
        # Editors on DOS and Windows may end a file with Ctrl-Z.
        return json.loads(text.rstrip("\x1a"), object_pairs_hook=_once_each)
    except InvalidRecordError:
        raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        refuse(f"it is not JSON: {error.msg} ({where})", "not_json", line=error.lineno)
    except RecursionError:
        refuse("it is nested too deeply", "not_json")
    except ValueError:
        refuse("it has a number that is too long", "not_json")


def as_text(data: bytes, errors: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors)


def is_lines(data: bytes) -> bool:
    """Whether it is JSON Lines of several files: one of its first two lines is a whole one."""
    start = [*islice((line for line in as_text(data, "replace") if "{" in line), 2)]
    return len(start) == 2 and any(map(_is_whole, start))


def _is_whole(line: str) -> bool:
    with suppress(InvalidRecordError):
        return isinstance(file := parse_json(line), dict) and "rules" in file
    return False


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # The old Windows code pages cannot be told apart, and a guess would garble the names.
        line = data.count(b"\n", 0, error.start) + 1
        name = codecs.lookup(encoding).name.upper().removesuffix("-SIG")
        refuse(f"line {line} is not {name} text: save the file as UTF-8", "not_json", line=line)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            refuse(f"the key {quoted(key)} is given twice")
        found[key] = value
    return found


def expect(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        refuse(f"{what} must be {_KINDS[kind]}, not {quoted(value)}")
    return value


def required(data: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        refuse(f'"{key}" is missing')
    return expect(data[key], kind, f'"{key}"')


def optional_list(data: dict[str, Any], key: str) -> list[Any]:
    return [] if data.get(key) is None else required(data, key, list)


def read_rules(data: dict[str, Any]) -> Rules:
    rules = required(data, "rules", dict)
    teams = rules.get("teams")
    mode, players = required(rules, "mode", str), required(rules, "players", int)
    house: dict[str, Any] = {key: rules.get(key) for key in HOUSE_RULES}
    return Rules(mode, players, False if teams is None else teams, **house)
