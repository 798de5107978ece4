"""Bots that are objects in the caller's own process, or that a function there makes."""

import pickle
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Protocol

from trio_game.arena.classes import new_bot, seed_generators, try_out
from trio_game.arena.outside import BotError, Player, legal_move
from trio_game.rules import Move, TrioError, View, write_request

_TRACEBACK_KEPT = 4096


class Chooser(Protocol):
    def choose(self, view: View, /) -> Move | str: ...


Entrant = str | Chooser | Callable[..., Chooser]


def is_object(bot: object) -> bool:
    """Whether it plays as it is. A class has `choose` too, but is a factory."""
    return callable(getattr(bot, "choose", None)) and not isinstance(bot, type)


def name_of(bot: Entrant) -> str:
    if isinstance(bot, str):
        return bot
    maker = getattr(bot, "func", bot)  # Inside a `functools.partial`.
    names = (getattr(maker, key, None) for key in ("name", "spec", "__name__"))
    return next((name for name in names if isinstance(name, str) and name), type(maker).__name__)


class Live(Player):
    """It has no time limit, since nothing can stop a call in this process."""

    def __init__(self, name: str, given: Any) -> None:
        super().__init__(name, 0)
        self._given = self._bot = given
        self._game: int | None = None

    def check(self) -> None:
        if not is_object(self._given):
            try_out(self._given, self.spec)

    def choose(self, view: View) -> Move:
        try:
            if self._game != self.seed:
                self._new_game()
            answer = str(self._bot.choose(view))
        except BotError:
            raise  # It came from `load_bot`, and has its own account.
        except (Exception, SystemExit) as error:
            code, reason = "crash", f"raised {type(error).__name__}"
            stderr = traceback.format_exc()[-_TRACEBACK_KEPT:]
        else:
            try:
                return legal_move(answer, view)
            except TrioError as error:
                code, reason, stderr = error.code, str(error), ""
        raise BotError(code, reason, stderr=stderr, request=write_request(view, conveniences=True))

    def _new_game(self) -> None:
        if is_object(self._given):
            seed_generators(self.seed)
        else:
            self._bot = new_bot(self._given, self.seed)
        self._game = self.seed


def pack(value: object) -> bytes:
    """For another process. Only cloudpickle can send a lambda, or a class from a notebook."""
    pickler = import_module("cloudpickle") if find_spec("cloudpickle") else pickle
    try:
        return bytes(pickler.dumps(value))
    except Exception as error:
        raise _cannot_send(error) from error


def unpack(data: bytes) -> Any:
    try:
        return pickle.loads(data)
    except Exception as error:
        raise _cannot_send(error) from error


def _cannot_send(error: Exception) -> TrioError:
    return TrioError(
        "bad_bot",
        f"cannot send a bot to another process ({type(error).__name__}: {error}): play with "
        "jobs=1 and no scheduler, or pass a class or function that makes it. For a lambda or "
        "anything written in a notebook, install cloudpickle",
    )
