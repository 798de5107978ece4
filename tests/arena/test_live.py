"""Objects and factories as bots."""

import random
import subprocess
import sys
import threading
import time
from functools import partial

import numpy as np
import pytest

from tests.arena import entrants
from tests.arena.entrants import Chatty, Crash, Dies, Lingers, Nth, Quits
from tests.arena.processes import eventually
from tests.support import posix_only
from trio_game import TrioError, read_request
from trio_game.arena import League, Match, load_bot, run_league, run_match
from trio_game.bots import make_bot

# As in a notebook, its `__main__` has no file that a job could import.
SCRIPT = """
import random, sys
from trio_game import TrioError
from trio_game.arena import League, run_league
class Mine:
    weights = bytes(10**6)
    def choose(self, view):
        return random.choice(view.legal)
league = League([Mine(), Mine, "sharp"], games=9, seed=1)
try:
    print(run_league(league, jobs=2).to_dict() == run_league(league).to_dict())
except TrioError as error:
    print(error)
"""


def python(*args):
    return subprocess.run([sys.executable, *args], capture_output=True, text=True).stdout


def test_a_factory_plays_as_the_name_would():
    bots = {"casual": partial(make_bot, "casual"), "novice": lambda seed: make_bot("novice", seed)}
    live, named = (run_match(Match(one, "nana", games=6, seed=1)) for one in (bots, [*bots]))
    assert live.to_dict() == named.to_dict()


def test_an_object_plays_as_it_is_and_a_class_is_made_for_each_game_and_seat():
    class Counting:
        def __init__(self):
            self.hands = set()
            made.append(self)

        def choose(self, view):
            self.hands.add((view.seat, view.dealt))
            return view.legal[0]

    made = []
    result = run_match(Match([Counting(), Counting], teams=True, games=4, seed=1, max_turns=4))
    assert [len(bot.hands) for bot in made if bot.hands] == [8] + [1] * 8
    assert [bot.name for bot in result.bots] == ["Counting"] * 2


def test_the_callers_generators_are_left_as_they_were():
    def draws(between):
        random.seed(5)
        np.random.seed(5)
        between()
        return random.random(), np.random.random()

    match = Match([Chatty(), Chatty], "nana", games=2, seed=1, max_turns=2)
    assert draws(lambda: run_match(match)) == draws(lambda: None)
    drawing = partial(run_match, match, progress=lambda _: random.random())
    assert draws(drawing) == draws(random.random)


@pytest.mark.parametrize("spec", ["random", f"{entrants.__file__}:Chatty"])
def test_a_loaded_player_plays_as_its_name_would(spec, tmp_path):
    with load_bot(spec, seed=7) as player:
        for file, bot in ("live.jsonl", player), ("named.jsonl", spec):
            match = Match([bot, "novice"], "nana", games=2, seed=1, max_turns=6)
            run_match(match, records=tmp_path / file)
    assert (tmp_path / "live.jsonl").read_text() == (tmp_path / "named.jsonl").read_text()


@pytest.mark.parametrize(
    ("bot", "kind", "told"),
    [
        (Crash, "crash", 'raise KeyError(f"<b>'),
        (Quits(), "crash", "SystemExit: enough"),
        (type("Lost", (), {"choose": lambda *_: "table 99"})(), "nonsense", "not legal here"),
        (type("Mute", (), {"choose": lambda *_: None})(), "nonsense", "'None', which is not a"),
    ],
)
def test_a_failure_is_a_forfeit(bot, kind, told):
    result = run_match(Match(["random", bot], "nana", games=2, seed=1))
    assert (result.bots[1].forfeits, result.failures[0].kind) == (2, kind)
    assert read_request(result.failures[0].request).legal
    assert told in str(result)
    assert "forfeited game 1" in result._repr_html_()
    assert "<b>\\x1b" not in result._repr_html_()


@pytest.mark.parametrize(
    ("bot", "error", "cause"),
    [
        (3, TypeError, "a class or function that makes one, not 3"),
        (Nth, TrioError, "cannot load Nth: .* 'index'$"),
        (lambda view: view.legal[0], TrioError, "'view'. A function is called as a factory"),
        (dict, TrioError, "cannot load dict"),
        (lambda: "sharp", TrioError, r"of type str, has no method choose\(view\)"),
    ],
)
def test_what_is_no_bot_is_refused_before_the_match(bot, error, cause):
    with pytest.raises(error, match=cause):
        run_match(Match(["sharp", bot], "nana"))


def test_an_object_that_cannot_be_sent_to_a_job_is_refused():
    bot = Nth(0)
    bot.lock = threading.Lock()
    with pytest.raises(TrioError, match=r"cannot send a bot .*lock.*jobs=1"):
        run_league(League([bot, "sharp"]), jobs=2)


def test_jobs_play_a_class_from_a_notebook():
    pytest.importorskip("cloudpickle")
    assert python("-c", SCRIPT) == "True\n"


def test_without_cloudpickle_that_says_what_to_install():
    assert "install cloudpickle" in python(
        "-c", f"import sys; sys.modules['cloudpickle'] = None{SCRIPT}"
    )


def test_a_script_without_a_guard_is_told_so(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    assert 'if __name__ == "__main__":' in python(tmp_path / "script.py")


def test_a_job_that_dies_later_is_not_blamed_on_the_guard():
    with pytest.raises(TrioError, match=r"a bot crashed its process$"):
        run_match(Match([Dies, Dies], "nana", games=4), jobs=2)


@posix_only
def test_a_job_that_is_stopped_in_a_finalizer_ends_soon_and_quietly(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("SPY_LOG", str(log := tmp_path / "log"))

    def stop(result):
        assert eventually(log.exists)
        raise KeyboardInterrupt(time.monotonic())

    with pytest.raises(KeyboardInterrupt) as stopped:
        run_match(Match([Lingers] * 3, games=10**9, max_turns=2), jobs=2, progress=stop)
    assert time.monotonic() - stopped.value.args[0] < 9
    assert capfd.readouterr().err == ""
