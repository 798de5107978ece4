"""Packs the standard library, the game and NumPy as bytecode. `pack.mjs` runs it under Pyodide."""

import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path, PurePath

STDLIB = "/lib/python314.zip"
NOT_OF_THE_GAME = {"arena", "cli", "envs", "server", "site", "storage", "terminal", "thinking"}
NOT_OF_THE_GAME |= {"training", "web"}
NOT_OF_NUMPY = {"_pyinstaller", "f2py", "fft", "polynomial", "testing", "tests", "typing"}


def rehearse() -> None:
    """Do once each kind of thing that imports a module, to learn which of them are needed."""
    import logging

    import trio_game.offline.host  # noqa: F401
    from trio_game import Game, Record, Rules
    from trio_game.bots import NAMES, make_bot
    from trio_game.coach import advice, puzzles, review
    from trio_game.odds import sample_deals

    game = Game.deal(Rules("simple", 4, teams=True), seed=0)
    for name in NAMES:
        make_bot(name).choose(game.view(0))
    advice(game.view(0))
    sample_deals(game.view(0), 1)
    review(puzzles.puzzle("counting-1").record, 0)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp437", "ascii"):
        Record.from_json(game.record().to_json().encode(encoding))
    try:
        _ = game.recrod  # type: ignore[attr-defined]
    except AttributeError:
        logging.Formatter().formatException(sys.exc_info())


def used_of_stdlib() -> Iterator[tuple[str, bytes]]:
    files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
    with zipfile.ZipFile(STDLIB) as whole:
        for name in whole.namelist():
            if f"{STDLIB}/{name}" in files or name.startswith("encodings/utf_"):
                yield name, whole.read(name)


def files_of(package: Path, left_out: set[str]) -> Iterator[tuple[str, bytes]]:
    for file in package.rglob("*"):
        wanted = file.suffix in (".py", ".so", ".json", ".npy") and "_tests." not in file.name
        name = file.relative_to(package.parent)
        if wanted and left_out.isdisjoint(name.parts):
            yield name.as_posix(), file.read_bytes()


def pack(archive: str, files: Iterable[tuple[str, bytes]]) -> None:
    """The same files give the same bytes, so that an update need not download them again."""
    with zipfile.ZipFile(f"/work/{archive}", "w") as packed:
        for name, data in sorted(files):
            if PurePath(name).suffix == ".py":
                code = compile(data, name, "exec", dont_inherit=True)
                # The header is that of bytecode with no source to check against.
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            packed.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path += ["/game", "/wheel"]
    # Before the game is loaded, since which strings Python has interned shows in bytecode.
    pack("numpy.zip", files_of(Path("/wheel/numpy"), NOT_OF_NUMPY))
    pack("trio.zip", files_of(Path("/game/trio_game"), NOT_OF_THE_GAME))
    rehearse()
    pack("stdlib.zip", used_of_stdlib())
