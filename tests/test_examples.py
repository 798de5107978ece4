"""The files in examples/, run as their first lines say."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.server.clients import Person
from tests.support import ROOT, TRIO, Server, missing

BOTS = {"python": "examples/matcher.py:Matcher", "javascript": "cmd:node examples/matcher.mjs"}


def needs_node():
    if not shutil.which("node"):
        missing("Node.js", "install it from nodejs.org or with your package manager")


def test_the_workflow_passes_actionlint():
    if not shutil.which("actionlint"):
        missing("actionlint", "brew install actionlint, or take it from conda-forge")
    assert run("actionlint", "examples/pages.yml") == ""


def run(*command):
    return subprocess.check_output(command, cwd=ROOT, text=True)


@pytest.mark.parametrize("language", BOTS)
def test_an_example_bot_beats_random_in_the_arena(language):
    if language == "javascript":
        needs_node()
    for setup in (["--mode", "nana"], ["--mode", "spicy", "--teams"]):
        arena = [*TRIO, "arena", BOTS[language], "random", *setup, "--games", "10", "--seed", "1"]
        result = json.loads(run(*arena, "--json"))
        assert (result["unfinished"], result["failures"]) == (0, [])
        assert result["bots"][0]["wins"] >= 7


def test_the_host_seats_both_at_a_real_table():
    needs_node()
    with Server(*(f"--bot={name}={bot}" for name, bot in BOTS.items()), cwd=ROOT) as server:
        ana = Person(server)
        page = ana.page(ana.table("python javascript person", start=True))
        page.wait_for(lambda _: page.prompted)
        cues = [cue for message in page.heard for cue in message.get("cue", ())]
        assert {cue["seat"] for cue in cues if cue["type"] == "reveal"} == {0, 1}
        # A bot that fails is logged, and `casual` moves in its place.
        assert "failed" not in server.log


def test_the_training_script_learns_to_beat_random():
    assert int(re.search(r"wins (\d+)%", run(sys.executable, "examples/train.py"))[1]) >= 85


def test_cfr_and_counter_find_the_best_chance_in_a_single_turn():
    said = run(sys.executable, "examples/solve.py", "--turns", "1")
    found = re.findall(r"value ([\d.]+), exploitability ([\d.]+)", said)
    # The two come to it independently: one by regrets, and one by counting deals.
    assert [[float(figure) for figure in pair] for pair in found] == [
        pytest.approx([0.7, 0], abs=0.002)
    ] * 2


def test_the_search_example_has_a_signal_only_with_a_bots_rollouts():
    said = run(sys.executable, "examples/ismcts.py", "--games", "1", "--simulations", "5")
    (chance, _), (bot, _) = re.findall(r"(\d+) of 200 rollouts end in a win; wins (\d)", said)
    assert int(chance) < 40 < 160 < int(bot)
