"""A game as a file: its deal and its moves."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trio_game.rules.deals import checked_deal, checked_seat
from trio_game.rules.errors import InvalidMoveError, InvalidRecordError, TrioError, quoted
from trio_game.rules.moves import Move
from trio_game.rules.reading import (
    MAX_BYTES,
    expect,
    optional_list,
    parse_json,
    read_rules,
    refuse,
    required,
)
from trio_game.rules.setups import Rules

FORMAT = "trio-record"
# A game with a house rule takes the later one, which a release without them refuses to read.
VERSION, HOUSE_VERSION = 1, 2
MAX_MOVES = 100_000


@dataclass(frozen=True, slots=True)
class Record:
    """Reading checks the form and the deal; `Game.from_record` checks that the moves are legal."""

    rules: Rules
    hands: tuple[tuple[int, ...], ...]
    table: tuple[int, ...] = ()
    first: int = 0
    moves: tuple[Move, ...] = ()
    names: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        checked_names(self.names, self.rules.players)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Record":
        """Read a file. An error's message starts with the file's name."""
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        try:
            return cls.from_json(data)
        except InvalidRecordError as error:
            refuse(f"{path}: {error}", error.code, **error.params)

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.to_json().encode())

    @classmethod
    def from_json(cls, data: bytes | str) -> "Record":
        return cls.from_dict(parse_json(data))

    def to_json(self) -> str:
        """One key to a line, which reads well and edits easily."""
        lines = (
            f'"{key}": {json.dumps(value, ensure_ascii=False)}'
            for key, value in self.to_dict().items()
        )
        text = "{" + ",\n ".join(lines) + "}\n"
        # JSON may escape half of a surrogate pair, which UTF-8 cannot hold.
        return text.encode(errors="backslashreplace").decode()

    @classmethod
    def from_dict(cls, data: object) -> "Record":
        fields = expect(data, dict, "a record")
        if fields.get("format") != FORMAT:
            refuse(f'it is not a Trio record: "format" must be "{FORMAT}"', "not_a_record")
        version = required(fields, "version", int)
        if version not in (VERSION, HOUSE_VERSION):
            advice = ": upgrade trio-game" if version > HOUSE_VERSION else ""
            refuse(
                f"it has format version {quoted(version)}, "
                f"not {VERSION} or {HOUSE_VERSION}{advice}",
                "bad_version",
            )
        try:
            rules = read_rules(fields)
            given = [expect(hand, list, "a hand") for hand in required(fields, "hands", list)]
            hands, table = checked_deal(rules, given, optional_list(fields, "table"))
            first = checked_seat(rules, required(fields, "first", int), "the first seat")
        except TrioError as error:
            refuse(str(error), error.code)
        names = tuple(optional_list(fields, "names"))
        moves = _read_moves(optional_list(fields, "moves"))
        return cls(rules, hands, table, first, moves, names or None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": HOUSE_VERSION if self.rules.house_rules else VERSION,
            "rules": self.rules.to_dict(),
            **({} if self.names is None else {"names": list(self.names)}),
            "first": self.first,
            "hands": [list(hand) for hand in self.hands],
            "table": list(self.table),
            "moves": [str(move) for move in self.moves],
        }


def checked_names(names: tuple[str, ...] | None, players: int) -> tuple[str, ...] | None:
    if names is not None and len(names) != players:
        refuse(f"{len(names)} names for {players} players")
    for name in names or ():
        if not isinstance(name, str):
            refuse(f"a name must be text, not {quoted(name)}")
    return names


def _read_moves(texts: list[Any]) -> tuple[Move, ...]:
    if len(texts) > MAX_MOVES:
        refuse(f"it has {len(texts):,} moves, and the limit is {MAX_MOVES:,}", "too_many_moves")
    moves = []
    for number, text in enumerate(texts, 1):
        try:
            moves.append(Move.parse(text))
        except InvalidMoveError as error:
            refuse(
                f"move {number}: {error}",
                "bad_move",
                move_number=number,
                move=str(text)[:40],
                reason=error.code,
            )
    return tuple(moves)
