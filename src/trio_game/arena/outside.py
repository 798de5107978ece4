"""Seating any bot, by the name that a command line gives it."""

import json
import math
import os
import shlex
import shutil
import sys
import time
from abc import ABC, abstractmethod
from typing import NoReturn, Self

from trio_game._accelerator import accelerator
from trio_game.arena.classes import load_class, try_out
from trio_game.arena.process import LineProcess
from trio_game.arena.specs import read_spec
from trio_game.bots import Bot
from trio_game.rules import InvalidMoveError, Move, TrioError, View, write_request
from trio_game.rules.errors import quoted

TIMEOUT = 5.0
# A runtime has to start, and a first move may read weights or compile.
_FIRST_MOVE_FACTOR = 3
_IMPORT_SECONDS = 60


class BotError(TrioError):
    """An outside bot gave no move. `code` is `crash`, `timeout` or `nonsense`.

    `params` has the end of its `stderr`, and the `request` that it failed on.
    """


class Player(ABC):
    """A bot in one seat, from `load_bot`. Close it, or use it in a `with` block."""

    def __init__(self, spec: str, seed: int) -> None:
        self.spec, self.seed = spec, seed

    @abstractmethod
    def choose(self, view: View) -> Move:
        """A legal move, or `BotError`, after which the next call starts the bot afresh.

        It blocks while the bot thinks, and is for one thread at a time.
        """

    def check(self) -> None:  # noqa: B027 - most have nothing to load
        """Load the bot now, so that a fault in it is raised here and not at its first move."""

    def close(self) -> None:  # noqa: B027 - a built-in bot holds nothing
        """End the bot's process, if it has one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def load_bot(spec: str, seed: int = 0, *, timeout: float = TIMEOUT) -> Player:
    """A built-in name, `file.py:Class`, `package.module:Class` or `cmd:COMMAND LINE`.

    All but the last may have arguments for the constructor, as in `expert(weights=FILE)`.
    Raises `TrioError` if there is no such bot. An outside bot runs in a process of its own, with
    all of the user's rights: never take `spec` from someone who should not run programs.
    """
    player = seat_bot(spec, seed, timeout)
    player.check()
    return player


def seat_bot(spec: str, seed: int, timeout: float) -> Player:
    """As `load_bot`, but no process starts until there is a move to make."""
    if spec.startswith("cmd:") or read_spec(spec).source:
        return outside_player(spec, seed, timeout)
    return _BuiltIn(spec, seed)


def spec_of(bot: object) -> str | None:
    """The name that `load_bot` made this player from, if it did."""
    return bot.spec if isinstance(bot, _BuiltIn | OutsidePlayer) else None


def legal_move(answer: str, view: View) -> Move:
    """The move that a bot's answer names, or `TrioError` with the reason for a forfeit."""
    try:
        move = Move.parse(answer)
    except InvalidMoveError:
        raise TrioError("nonsense", f"answered {quoted(answer, 80)}, which is not a move") from None
    if move not in view.legal:
        raise TrioError("nonsense", f"answered {quoted(answer, 80)}, which is not legal here")
    return move


def outside_player(
    spec: str, seed: int, timeout: float, load_seconds: float | None = None
) -> "OutsidePlayer":
    """`load_seconds` takes the place of the usual times for an import and for a first move.

    A class gets it again in each game, since it is made anew.
    """
    if spec.startswith("cmd:"):
        return OutsidePlayer(spec, seed, timeout, load_seconds, _command_line(spec))
    read_spec(spec)
    host = [sys.executable, "-P", "-m", "trio_game.arena._host", spec]
    return _Class(spec, seed, timeout, load_seconds, host)


class _BuiltIn(Player):
    def __init__(self, spec: str, seed: int) -> None:
        super().__init__(spec, seed)
        self._bot: Bot = try_out(load_class(spec), spec)

    def choose(self, view: View) -> Move:
        self._bot.seed = self.seed
        return self._bot.choose(view)


class OutsidePlayer(Player):
    def __init__(
        self, spec: str, seed: int, timeout: float, load_seconds: float | None, command: list[str]
    ) -> None:
        super().__init__(spec, seed)
        self._timeout, self._load_seconds = timeout, load_seconds
        self._command = command
        self._process: LineProcess | None = None
        # The seeds of the games that it is to keep in mind, and those that its process has.
        self.games: set[int] = set()
        self._answered: set[int] = set()
        self._has_hung, self._slowest = False, 0.0

    def _is_loaded(self) -> bool:
        return bool(self._answered)

    def _seconds(self) -> float:
        if self._is_loaded():
            return self._timeout
        if self._load_seconds is None:
            return self._timeout * _FIRST_MOVE_FACTOR
        # A hang means a new process, so a bot that always hangs would get this at every move.
        needed = 2 * self._slowest if self._has_hung else math.inf
        return round(self._timeout + min(self._load_seconds, needed), 3)

    def _line(self, request: str) -> str:
        return request

    def start(self, *flags: str) -> LineProcess:
        # On "auto", a bot would stop to compile in mid-game, with no extra time for that.
        compiling = "always" if accelerator.preferred == "always" else "never"
        # A fixed hash seed keeps a Python bot's sets in one order, and so a match repeatable.
        env = {"PYTHONHASHSEED": "0", "TRIO_COMPILE": compiling, **os.environ}
        self._process, self._answered = LineProcess([*self._command, *flags], env), set()
        return self._process

    def choose(self, view: View) -> Move:
        request = write_request(view, conveniences=True)

        def fail(code: str, reason: str) -> NoReturn:
            process, self._process = self._process, None
            status = process.close(1 if code == "crash" else 0) if process else None
            if code == "crash" and status is not None:
                reason += f" (signal {-status})" if status < 0 else f" (exit status {status})"
            stderr = process.stderr if process else ""
            raise BotError(code, reason, stderr=stderr, request=request) from None

        try:
            process = self._process or self.start()
        except (OSError, TrioError) as error:
            fail("crash", f"did not start: {error}")
        seconds, began = self._seconds(), time.monotonic()
        try:
            answer = process.ask(f"{self._line(json.dumps(request))}\n".encode(), seconds)
        except TimeoutError:
            self._has_hung = True
            fail("timeout", f"gave no answer in {seconds:g} s")
        except EOFError:
            fail("crash", "ended without an answer")
        self._answered = self._answered & self.games | {self.seed}
        self._slowest = max(self._slowest, time.monotonic() - began)
        try:
            return legal_move(answer, view)
        except TrioError as error:
            fail(error.code, str(error))

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close(0.5)


class _Class(OutsidePlayer):
    def _line(self, request: str) -> str:
        return f"{','.join(map(str, (self.seed, *self.games)))} {request}"

    def _is_loaded(self) -> bool:
        return super()._is_loaded() if self._load_seconds is None else self.seed in self._answered

    def check(self) -> None:
        # A wrong argument, such as a checkpoint's path, shows only once there is an instance.
        self.start(*["--try"] * bool(read_spec(self.spec).arguments))

    def start(self, *flags: str) -> LineProcess:
        process, seconds = super().start(*flags), self._load_seconds or _IMPORT_SECONDS
        try:
            greeting = process.ask(b"", seconds)
        except TimeoutError:
            greeting = f"cannot load {self.spec}: its import takes over {seconds:g} s"
        except EOFError:
            greeting = f"cannot load {self.spec}: its process ended during the import"
        except BaseException:
            self.close()
            raise
        if greeting != "ready":
            self.close()
            raise TrioError("bad_bot", greeting)
        return process


def _command_line(spec: str) -> list[str]:
    windows = sys.platform == "win32"
    try:
        words = shlex.split(spec.removeprefix("cmd:"), posix=not windows)
    except ValueError as error:
        raise TrioError("bad_bot", f"cannot run {spec}: {str(error).lower()}") from None
    if not words:
        raise TrioError("bad_bot", "write the bot's command line after cmd:")
    words = [word.strip('"') if windows else word for word in words]
    if not (program := shutil.which(words[0])):
        raise TrioError("bad_bot", f"cannot run {spec}: there is no program {words[0]}")
    return [program, *words[1:]]
