"""The rules of Trio, on the standard library alone. Import these names from `trio_game`."""

from trio_game.rules.errors import (
    IllegalMoveError,
    InvalidMoveError,
    InvalidRecordError,
    InvalidSetupError,
    TrioError,
)
from trio_game.rules.events import Event, Miss, NoSwap, Reveal, Swap, Trio, Win
from trio_game.rules.game import Game
from trio_game.rules.moves import Move, Place, Shown
from trio_game.rules.record import Record
from trio_game.rules.requests import read_request, write_request
from trio_game.rules.setups import LINKS, SETUPS, Rules
from trio_game.rules.view import View

__all__ = [
    "LINKS",
    "SETUPS",
    "Event",
    "Game",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidRecordError",
    "InvalidSetupError",
    "Miss",
    "Move",
    "NoSwap",
    "Place",
    "Record",
    "Reveal",
    "Rules",
    "Shown",
    "Swap",
    "Trio",
    "TrioError",
    "View",
    "Win",
    "read_request",
    "write_request",
]
