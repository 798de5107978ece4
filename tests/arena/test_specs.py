"""Arguments in a bot's name."""

import asyncio
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from tests.arena import entrants
from tests.release.stored import STORED
from trio_game import Game, Rules, TrioError
from trio_game.arena import BotError, load_bot
from trio_game.arena.specs import read_spec
from trio_game.bots.expert import Expert
from trio_game.thinking.outside import OutsideBot, read_outside_bots

NTH = f"{entrants.__file__}:Nth"
VIEWS = [Game.deal(Rules("simple", 3), seed=seed, first=0).view(0) for seed in range(12)]


@pytest.mark.parametrize(
    ("text", "source", "name", "arguments"),
    [
        ("sharp()", "", "sharp", {}),
        (r"expert(weights=C:\run\w.npy)", "", "expert", {"weights": r"C:\run\w.npy"}),
        ("copy (2)/a.py:A", "copy (2)/a.py", "A", {}),
        (r"C:\x (2)\a.py:A(b=c:d)", r"C:\x (2)\a.py", "A", {"b": "c:d"}),
        ("a.b:A(rival=c.py:C)", "a.b", "A", {"rival": "c.py:C"}),
        ("a:A( b = 1e-3,c=false, d=None,)", "a", "A", {"b": 0.001, "c": False, "d": None}),
        ("a:A(b='1, c=2', d=(1, 2), e='3')", "a", "A", {"b": "1, c=2", "d": (1, 2), "e": "3"}),
        ("a:A(b=print(1), c=lr=0.1/7.pt)", "a", "A", {"b": "print(1)", "c": "lr=0.1/7.pt"}),
        ("a:A(b=~)", "a", "A", {"b": str(Path.home())}),
    ],
)
def test_a_value_is_a_literal_or_else_text(text, source, name, arguments):
    assert read_spec(text) == (source, name, arguments)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("exprt(weights=a)", "there is no bot"),
        ("expert:weights=a", r"as in 'expert\(weights=FILE\)'"),
        ("expert(weights=a", "must end with"),
        ("expert(a.npy)", "NAME=VALUE, not 'a.npy'"),
        ("expert(weights='a)", "weights is not a Python literal"),
        ("expert(weights=a, weights=b)", "weights is given twice"),
        ("expert(weigths=a)", r"'weigths'. Write expert\(weights=…\)"),
        ("expert(weights=absent.npy)", "absent.npy: No such file"),
        (f"expert(weights={entrants.__file__})", "was not written by"),
        ("sharp(depth=2)", "sharp takes no arguments"),
        ("sharp(seed=2)", "each game gives the bot its seed"),
        ("__main__:Mine", "pass the class Mine itself"),
        (NTH, "missing a required argument: 'index'"),
        (f"{NTH}(index=0, notes=absent.txt)", "absent.txt: No such file"),
    ],
)
def test_bad_arguments_are_refused_on_loading(spec, cause):
    with pytest.raises(TrioError, match=cause):
        load_bot(spec)


def test_a_class_gets_its_arguments():
    with load_bot(f"{NTH}(index=3)") as bot:
        assert bot.choose(VIEWS[0]) == VIEWS[0].legal[3]


def test_expert_plays_a_weights_file_in_the_arena_and_at_a_table(tmp_path):
    weights = np.load(STORED / "weights.npy")
    weights.view("<f4")[:] *= -1
    np.save(file := tmp_path / "odd.npy", weights)
    own, shipped = Expert(weights=file), Expert()
    view = next(view for view in VIEWS if own.choose(view) != shipped.choose(view))
    assert load_bot(f"expert(weights={file})").choose(view) == own.choose(view)
    seated = OutsideBot(read_outside_bots([f"mine=expert(weights={file})"], 60)["mine"], 1)
    with closing(seated):
        assert asyncio.run(seated.choose("table", 0, view)) == own.choose(view)


@pytest.mark.parametrize(
    ("name", "index"), [("Configured", 1), ("Configured(index=2)", 2), ("Counts", 1)]
)
def test_a_class_loads_whatever_its_signature_says(name, index):
    with load_bot(f"{entrants.__file__}:{name}") as bot:
        assert bot.choose(VIEWS[0]) == VIEWS[0].legal[index]


def test_a_constructor_that_fails_without_arguments_is_a_forfeit():
    with load_bot(f"{entrants.__file__}:Unmade") as bot, pytest.raises(BotError) as failure:
        bot.choose(VIEWS[0])
    assert "no weights" in failure.value.params["stderr"]
