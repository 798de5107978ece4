"""Every code that the source can produce has a sentence. The codes are read from the source."""

import ast
from typing import get_args

import pytest

from tests.words.test_catalogues import ENGLISH, SRC
from trio_game import SETUPS
from trio_game.bots import NAMES
from trio_game.coach.puzzles import KINDS
from trio_game.coach.scripts import LESSONS, Task
from trio_game.rules.setups import WonBy
from trio_game.tables.shapes import AidLevel, Pace

TREES = [ast.parse(path.read_text("utf-8")) for path in SRC.rglob("*.py")]


def texts(node, tree):
    """The strings that an expression can be, following a name to what is assigned to it."""
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.IfExp(_, one, other):
            yield from (*texts(one, tree), *texts(other, tree))
        case ast.Name(name):
            for each in ast.walk(tree):
                if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == name:
                    yield from texts(each.value, tree)


def first_arguments(function, trees=TREES):
    return {
        text
        for tree in trees
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and call.args and ast.unparse(call.func) == function
        for text in texts(call.args[0], tree)
    }


def lesson_phrases():
    for id, lesson in LESSONS.items():
        yield f"lesson_{id}_done"
        for part in lesson.script:
            yield f"lesson_{part.say}"
            if isinstance(part, Task) and part.trap[0]:
                yield part.trap[0]


def verdict_kinds():
    """Those that are named in a `Verdict`, or returned beside their phrase."""
    kinds = first_arguments("Verdict")
    for tree in TREES:
        for node in ast.walk(tree):
            match node:
                case ast.Return(ast.Tuple([kind, ast.Call(ast.Name("phrase"))])):
                    kinds.update(texts(kind, tree))
    return kinds


def group(name):
    return {key.split(".")[1] for key in ENGLISH if key.startswith(f"{name}.")}


def test_every_refusal_has_a_sentence():
    codes = first_arguments("Refused")
    assert {"stale", "paused", "on_show"} <= codes
    assert codes - group("error") == set()


def test_every_reason_to_refuse_a_typed_move_has_a_sentence():
    board = ast.parse((SRC / "rules" / "board.py").read_text("utf-8"))
    typed, rules = first_arguments("self.refuse"), first_arguments("IllegalMoveError", [board])
    assert ("whose" in typed, "empty_slot" in rules) == (True, True)
    # The terminal reads a name and never a seat, and tells reveals from swap answers itself.
    assert (typed | rules) - group("refusal") == {"no_such_seat", "not_a_reveal"}


def test_the_coach_has_a_sentence_for_every_phrase_and_no_other():
    codes = first_arguments("phrase") | set(lesson_phrases())
    assert codes | {"ruled_out_exactly", "why_squeezed_gone"} == group("say")


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("verdict", verdict_kinds()),
        ("level", NAMES),
        ("lesson", LESSONS),
        ("mode", {rules.mode for rules in SETUPS}),
        ("won_by", get_args(WonBy)),
    ],
)
def test_a_group_names_its_codes_and_no_others(name, codes):
    assert group(name) == set(codes)


@pytest.mark.parametrize(
    ("shape", "codes"),
    [
        ("aid.{}", get_args(AidLevel)),
        ("aid.{}.about", get_args(AidLevel)),
        ("pace.{}", get_args(Pace)),
        ("lesson.{}.about", LESSONS),
        ("puzzle.kind.{}", KINDS),
        ("puzzle.kind.{}.about", KINDS),
        ("told.by.{}", get_args(WonBy)),
    ],
)
def test_every_choice_has_words(shape, codes):
    assert {shape.format(code) for code in codes} - set(ENGLISH) == set()
