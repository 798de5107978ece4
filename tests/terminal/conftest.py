"""Running `trio play`: by lines, and on the full screen."""

import asyncio
import io
import json
import sys
from contextlib import closing

import pytest

from tests.cli.running import trio_here
from tests.terminal.sittings import ENGLISH
from trio_game.tables.options import BEATS
from trio_game.terminal import table
from trio_game.terminal.app import TrioApp
from trio_game.terminal.host import Host
from trio_game.terminal.saves import Saves
from trio_game.terminal.sitting import Choices
from trio_game.thinking.outside import Recipe


@pytest.fixture
def play(capsys, monkeypatch, tmp_path):
    def run(lines, *flags, record=None):
        if isinstance(lines, bytes):
            lines = io.TextIOWrapper(io.BytesIO(lines), encoding="utf-8")
        if record:
            (tmp_path / "given.json").write_text(json.dumps(record))
            flags = (*flags, "--resume", tmp_path / "given.json")
        monkeypatch.setattr(sys, "stdin", lines)
        return trio_here(capsys, "play", "--plain", "--data", tmp_path, *flags)

    return run


@pytest.fixture
def drive(tmp_path, monkeypatch):
    for pace in BEATS:
        monkeypatch.setitem(BEATS, pace, 0)
    monkeypatch.setattr(table, "DOUBLE_TAP", 0)
    monkeypatch.chdir(tmp_path)

    def run(game, script, words=ENGLISH, outside=()):
        async def main():
            bots = {name: Recipe(spec, 60) for name, spec in dict(outside).items()}
            app = TrioApp(Host(saves, bots), saves.start(game) if game else Choices())
            async with app.run_test(size=(80, 24)) as pilot, asyncio.timeout(200):
                await pilot.pause()
                await script(pilot)

        with closing(Saves(tmp_path / "terminal", words)) as saves:
            saves.open()
            asyncio.run(main())

    return run
