"""Importing a bot that someone wrote as a Python class."""

import importlib
import importlib.util
import inspect
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any, BinaryIO, TextIO

from trio_game.arena.specs import read_spec, refuse_bot
from trio_game.bots import bot_class
from trio_game.rules import TrioError

Factory = Callable[..., Any]

_FACTORY_HINT = (
    ". A function is called as a factory, and must return an object with choose(view). "
    "For one that picks moves, pass types.SimpleNamespace(choose=function)"
)


def load_class(spec: str) -> Factory:
    """Run the bot's file in this process, and return its class with the arguments filled in."""
    source, name, arguments = read_spec(spec)
    kind = getattr(_import(spec, source), name, None) if source else bot_class(name)
    if not isinstance(kind, type):
        refuse_bot(spec, f"{source} has no class {name}")
    if not callable(getattr(kind, "choose", None)) or inspect.isabstract(kind):
        refuse_bot(spec, f"{name} needs a method choose(view)")
    make = partial(kind, **arguments)
    # A signature can mislead, as under a decorator that fills in arguments: the call decides.
    if misfit := _misfit(kind, name, arguments):
        try:
            make(**_seed_for(make, 0))
        except (Exception, SystemExit) as error:
            if isinstance(error, TypeError):
                refuse_bot(spec, misfit)
    return make


def new_bot(make: Factory, seed: int) -> Any:
    """An instance, given the seed if it takes one. The shared generators are seeded too."""
    seed_generators(seed)
    return make(**_seed_for(make, seed))


def try_out(make: Factory, name: str) -> Any:
    """An instance, or an error that says why there can be none, such as a missing checkpoint."""
    try:
        bot = make(**_seed_for(make, 0))
    except OSError as error:
        refuse_bot(name, f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except TrioError as error:
        refuse_bot(name, str(error))
    except (Exception, SystemExit) as error:
        is_misused = isinstance(error, TypeError) and not inspect.isclass(
            make.func if isinstance(make, partial) else make
        )
        refuse_bot(name, f"{type(error).__name__}: {error}{_FACTORY_HINT * is_misused}")
    if not callable(getattr(bot, "choose", None)):
        refuse_bot(name, f"what it makes, of type {type(bot).__name__}, has no method choose(view)")
    return bot


def seed_generators(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


@contextmanager
def generators_kept() -> Iterator[None]:
    """A training loop that stops for a match must not draw the same numbers after each one."""
    numpy = sys.modules.get("numpy")
    states = random.getstate(), numpy and numpy.random.get_state()
    try:
        yield
    finally:
        random.setstate(states[0])
        if numpy:
            numpy.random.set_state(states[1])


def _signature(make: Factory) -> inspect.Signature | None:
    try:
        return inspect.signature(make)
    except (TypeError, ValueError):
        return None  # As for a subclass of dict, or of any other type written in C.


def _seed_for(make: Factory, seed: int) -> dict[str, int]:
    if isinstance(make, partial) and "seed" in make.keywords:
        return {}
    signature = _signature(make)
    return {"seed": seed} if signature and "seed" in signature.parameters else {}


def _misfit(kind: type, name: str, arguments: dict[str, Any]) -> str | None:
    """Why the arguments do not fit the constructor's signature, and what would."""
    if not (signature := _signature(kind)):
        return None
    try:
        signature.bind_partial(**arguments)
        signature.bind(**arguments, **_seed_for(kind, 0))
    except TypeError as error:
        takes = ", ".join(f"{key}=…" for key in signature.parameters if key != "seed")
        return f"{error}. Write {name}({takes})" if takes else f"{name} takes no arguments"
    return None


def take_standard_streams() -> tuple[BinaryIO, TextIO]:
    """Keep input and output for the protocol: whatever the bot prints goes to standard error."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", 1, "utf-8", "replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers


def _import(spec: str, source: str) -> ModuleType:
    try:
        return _import_file(Path(source)) if source.endswith(".py") else _import_module(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, OSError) and error.filename == str(Path(source).resolve()):
            refuse_bot(spec, f"{source}: {error.strerror}")
        refuse_bot(spec, f"{type(error).__name__}: {error}{_where(error)}")


def _import_module(name: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    return importlib.import_module(name)


def _import_file(path: Path) -> ModuleType:
    path = path.resolve()
    # A file called random.py must not take the place of the standard library's.
    taken = path.stem in sys.modules or path.stem in sys.stdlib_module_names
    found = importlib.util.spec_from_file_location(
        f"_{path.stem}_bot" if taken else path.stem, path
    )
    assert found is not None
    assert found.loader is not None
    module = sys.modules[found.name] = importlib.util.module_from_spec(found)
    sys.path.insert(0, str(path.parent))
    found.loader.exec_module(module)
    return module


def _where(error: BaseException) -> str:
    """The last line of the author's top-level code that ran."""
    frames = [frame for frame in extract_tb(error.__traceback__) if frame.name == "<module>"]
    return f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
