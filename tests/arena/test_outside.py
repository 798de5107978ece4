"""Bots in processes of their own."""

import json

import psutil
import pytest

from tests.arena import entrants
from tests.arena.entrants import command
from tests.arena.processes import has_ended
from tests.support import ROOT, posix_only
from trio_game import Game, Rules, TrioError, read_request
from trio_game.arena import BotError, Match, load_bot, run_match

FILE = entrants.__file__
VIEW = Game.deal(Rules("simple", 3), seed=1, first=0).view(0)


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setenv("SPY_LOG", str(tmp_path / "log"))
    return tmp_path / "log"


@pytest.mark.parametrize(
    "spec", ["sharp", f"{FILE}:Chatty", "tests.arena.entrants:Chatty", command("fine")]
)
def test_every_kind_of_bot_can_be_seated(spec, monkeypatch):
    monkeypatch.chdir(ROOT)
    before = psutil.Process().children()
    with load_bot(spec) as bot:
        assert all(bot.choose(VIEW) in VIEW.legal for _ in range(3))
    assert psutil.Process().children() == before


@pytest.mark.parametrize(
    ("act", "kind", "reason"),
    [
        ("exit", "crash", "exit status 1"),
        ("illegal", "nonsense", "'table 99', which is not legal"),
        ("twice", "nonsense", "not a move"),
        ("bytes", "nonsense", "not a move"),
        ("flood", "nonsense", "not a move"),
    ],
)
def test_a_failure_forfeits_that_game_and_the_match_goes_on(act, kind, reason):
    result = run_match(Match(["novice", command(act)], "nana", games=4, seed=1))
    assert (result.unfinished, [bot.forfeits for bot in result.bots]) == (4, [0, 4])
    assert [forfeit.game for forfeit in result.failures] == [1, 2, 3]
    forfeit = result.failures[0]
    assert (forfeit.bot, forfeit.kind) == (1, kind)
    assert reason in forfeit.reason
    assert read_request(forfeit.request).legal
    assert act != "exit" or forfeit.stderr.endswith("last words\n")
    assert len(forfeit.stderr) < 5000


@posix_only
def test_a_bot_that_hangs_is_ended_with_its_children(log):
    with load_bot(command("hang"), timeout=0.5) as bot, pytest.raises(BotError) as failure:
        bot.choose(VIEW)
    assert failure.value.code == "timeout"
    pids = [int(pid) for pid in log.read_text().split()]
    assert len(pids) == 2
    assert all(has_ended(pid) for pid in pids)


def test_a_bot_that_does_not_read_cannot_block_a_long_request():
    game = Game.deal(Rules("simple", 3), seed=1, first=0)
    for _ in range(1500):
        game.play("low 1")
        game.play("high 1")
    with load_bot(command("deaf"), timeout=0.05) as bot, pytest.raises(BotError, match="no answer"):
        bot.choose(game.view(0))


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("shrap", "there is no bot 'shrap'"),
        ("absent.py:Bot", "absent.py: No such file"),
        ("broken.py:Bot", r"ZeroDivisionError: .* \(broken.py, line 2\)"),
        ("random.py:Other", "has no class Other"),
        ("random.py:Mute", r"needs a method choose\(view\)"),
        ("absent.module:Bot", "No module named 'absent'"),
        ("cmd:", "command line"),
        ("cmd:'open", "no closing quotation"),
        ("cmd:./absent --fast", "there is no program ./absent"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_before_the_match(
    spec, cause, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text("\n1 / 0")
    (tmp_path / "random.py").write_text("import random\nrandom.choice\nclass Mute: pass")
    with pytest.raises(TrioError, match=cause):
        run_match(Match(["sharp", spec], "nana"))


def test_a_process_has_one_seat_and_its_seed_says_nothing_of_the_deal(log):
    seen = []
    for seed in 1, 2:
        run_match(Match([f"{FILE}:Spy", "sharp"], teams=True, games=4, seed=seed, max_turns=4))
        seen.append([json.loads(line) for line in log.read_text().splitlines()])
        log.unlink()
    for notes in seen:
        assert len({(pid, seat) for pid, seat, _, _ in notes}) == len({n[0] for n in notes}) == 4
    assert {note[2] for note in seen[0]} == {note[2] for note in seen[1]}
    assert not {tuple(note[3]) for note in seen[0]} & {tuple(note[3]) for note in seen[1]}


def test_bots_with_state_of_their_own_play_the_same_games_whatever_the_jobs(tmp_path):
    match = Match([f"{FILE}:Chatty", command("fine")], "nana", games=54, seed=1, max_turns=2)
    played = []
    for jobs in 1, 2:
        result = run_match(match, jobs=jobs, records=tmp_path / str(jobs))
        assert not result.failures
        played.append({file.name: file.read_text() for file in (tmp_path / str(jobs)).iterdir()})
    assert played[0] == played[1]
