"""What tests in every folder share."""

import json
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from trio_game import Game, InvalidSetupError, Rules

ROOT = Path(__file__).parent.parent
TRIO = [sys.executable, "-m", "trio_game"]

posix_only = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX signals, permissions, terminals or scripts"
)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reaches into another process")


def missing(what, how):
    """Skip for want of a program. CI must have them all, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}: {how}")


def from_the_manual(page, holding):
    """The one block of code on that page that holds this text."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    [block] = [code for code in re.findall(r"```\w+\n(.*?)```", text, re.S) if holding in code]
    return block


def cases(name):
    lines = (ROOT / "tests" / "cases" / f"{name}.jsonl").read_text().splitlines()
    return [pytest.param(case, id=case["name"]) for case in map(json.loads, lines)]


def lively_move(game, rng):
    """A legal move that often continues a trio, by peeking, so that games are short and varied."""
    moves = game.legal_moves()
    if game.asked or rng.random() < 0.35:
        return rng.choice(moves)
    view = game.view(None)

    def value(move):
        seat, position = view.place_of(move)
        return game.table[position] if seat is None else game.hands[seat][position]

    return rng.choice([move for move in moves if value(move) in game.face_up] or moves)


def positions(rules, seed):
    """One game, yielded before each move and at its end."""
    game, rng = Game.deal(rules, seed=seed), random.Random(seed)
    yield game
    while not game.over:
        game.play(lively_move(game, rng))
        yield game


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A real `trio serve` process on loopback, with `.url` ending in a slash."""

    def __init__(self, *flags, data=None, port=None, env=None, command=TRIO, cwd=None):
        self._scratch = tempfile.TemporaryDirectory()
        self.data = Path(data or self._scratch.name)
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._log = Path(self._scratch.name) / "server.log"
        self._command = [*command, "serve", "--port", str(self.port), "--data", str(self.data)]
        self._command += ["--no-browser", *flags]
        self._env, self._cwd = {**os.environ, **(env or {})}, cwd
        self.process = None

    @property
    def log(self):
        return self._log.read_text()

    def start(self, wait=True):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, env=self._env, cwd=self._cwd
            )
        if wait:
            self.wait_until_ready()
        return self

    def wait_until_ready(self, seconds=90):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                urllib.request.urlopen(self.url + "healthz", timeout=5).close()
            except OSError:
                time.sleep(0.03)
            else:
                return
        self.kill()
        pytest.fail(f"the server did not start:\n{self.log}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._scratch.cleanup()


def _every_house_rule():
    setups = product(("simple", "spicy", "nana"), range(2, 7), (False, True))
    decks = [(None, None), *product(range(2, 13), range(1, 11))]
    for setup, trios, (highest, size) in product(setups, (None, 1, 2, 4, 5, 6), decks):
        with suppress(InvalidSetupError):
            rules = Rules(*setup, trios_to_win=trios, highest=highest, hand_size=size)
            if rules.house_rules:
                yield rules


@cache
def every_house_rule():
    return tuple(dict.fromkeys(_every_house_rule()))


def house_rules(count, seed=0):
    """Seeded draws of house rules, after those at the limits of each size."""
    limits = [
        Rules("simple", 3, trios_to_win=4),
        Rules("spicy", 2, highest=10, hand_size=10),
        Rules("simple", 4, teams=True, trios_to_win=5),
        Rules("simple", 2, trios_to_win=1, highest=2, hand_size=1),
        Rules("nana", 6, trios_to_win=6, highest=12, hand_size=6),
        Rules("simple", 2, highest=5, hand_size=3),
    ]
    return [*limits, *random.Random(seed).sample(every_house_rule(), count)]
