"""The examples that study a position: the notebook and the search bot."""

import json
import subprocess

import nbformat
from nbclient import NotebookClient

from examples.search import Search
from tests.support import ROOT, TRIO
from trio_game import Game, Rules
from trio_game.bots import make_bot
from trio_game.odds import Odds


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "clear its outputs"
    NotebookClient(notebook, timeout=200).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    kinds = [kind for output in outputs for kind in output.get("data", ())]
    assert kinds.count("image/svg+xml") == 4
    assert "text/html" in kinds
    assert "4 trios to win" in outputs[-1]["text"]


def test_the_search_bot_beats_random_in_the_arena():
    match = ["examples/search.py:Search", "random", "--mode", "nana", "--games", "2", "--seed", "1"]
    # On a cold cache, one move waits for the compiler.
    arena = [*TRIO, "arena", *match, "--timeout", "120", "--json"]
    result = json.loads(subprocess.check_output(arena, cwd=ROOT))
    assert (result["unfinished"], result["failures"]) == (0, [])
    assert result["bots"][0]["wins"] == 2


def test_the_search_bot_plays_on_after_swaps_that_it_did_not_see():
    game = Game.deal(Rules("spicy", 4, teams=True), seed=1)
    while not any(game.trios):
        game.play(Search().choose(game.view(game.to_act)))
    assert not Odds.of(game.view(0)).exact


def test_the_search_finds_better_chances_than_the_bot_that_it_starts_from():
    sharp, gain = make_bot("sharp"), 0
    for seed in range(2):
        game = Game.deal(Rules("simple", 3), seed=seed)
        while not game.over:
            view = game.view(game.turn)
            usual, finish = sharp.choose(view), Odds.of(view).finish
            if max(finish.values()) > finish[usual] + 0.1:
                gain += finish[Search().choose(view)] - finish[usual]
            game.play(usual)
    assert gain > 0.3
