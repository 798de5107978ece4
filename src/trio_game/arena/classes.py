"""Importing a bot that someone wrote as a Python class."""

import importlib
import importlib.util
import inspect
import os
import random
import sys
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any, BinaryIO, TextIO

from trio_game.bots import NAMES
from trio_game.rules.errors import TrioError, quoted


def split_spec(spec: str) -> tuple[str, str]:
    """The file or module, and the class, of `file.py:Class` or `package.module:Class`."""
    source, _, name = spec.rpartition(":")
    is_module = all(part.isidentifier() for part in source.split("."))
    if not name.isidentifier() or not (source.endswith(".py") or is_module):
        raise TrioError(
            "unknown_bot",
            f"there is no bot {quoted(spec, 200)}: choose from {', '.join(NAMES)}, "
            "or write file.py:Class, package.module:Class or cmd:COMMAND LINE",
        )
    return source, name


def load_class(spec: str) -> type:
    """Run the bot's file in this process, and return its class."""
    source, name = split_spec(spec)
    try:
        module = _import_file(Path(source)) if source.endswith(".py") else _import_module(source)
    except (Exception, SystemExit) as error:
        if isinstance(error, OSError) and error.filename == str(Path(source).resolve()):
            cause = f"{source}: {error.strerror}"
        else:
            cause = f"{type(error).__name__}: {error}{_where(error)}"
        raise TrioError("bad_bot", f"cannot load {spec}: {cause}") from error
    kind = getattr(module, name, None)
    if not isinstance(kind, type):
        raise TrioError("bad_bot", f"cannot load {spec}: {source} has no class {name}")
    if not callable(getattr(kind, "choose", None)) or inspect.isabstract(kind):
        raise TrioError("bad_bot", f"cannot load {spec}: {name} needs a method choose(view)")
    return kind


def new_bot(kind: type, seed: int) -> Any:
    """An instance, given the seed if it takes one. The shared generators are seeded too."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    return kind(seed=seed) if "seed" in inspect.signature(kind).parameters else kind()


def take_standard_streams() -> tuple[BinaryIO, TextIO]:
    """Keep input and output for the protocol: whatever the bot prints goes to standard error."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", 1, "utf-8", "replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, answers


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
