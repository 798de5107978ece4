"""Playing a lesson's script on the real rules, as far as the learner's taps go."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from trio_game.coach.phrases import card, phrase
from trio_game.coach.scripts import LESSONS, Task, Watch
from trio_game.coach.shapes import Phrase
from trio_game.rules import Game, Move, TrioError, View


@dataclass
class Progress:
    game: Game
    say: Phrase
    """What to do now, or the closing word."""
    accepted: list[Move] = field(default_factory=list)
    news: int = 0
    """The first position, by its number of moves, that the learner has yet to see."""
    remarks: dict[int, Phrase] = field(default_factory=dict)
    """What is said on the way, by the position that it goes with."""
    right: list[Move] = field(default_factory=list)
    """The taps that would be taken now: none once the lesson is done."""
    wrong: Phrase | None = None
    steps: int = 0


def follow(id: str, taps: Sequence[Move]) -> Progress:
    """Where these taps lead. It stops at the first wrong one."""
    if id not in LESSONS:
        raise TrioError("no_such_lesson", "there is no such lesson")
    lesson = LESSONS[id]
    game = Game(lesson.rules, lesson.hands, lesson.table, first=lesson.first)
    now = Progress(game, phrase(f"lesson_{id}_done"))
    now.steps = sum(len(_moves(part.moves)) for part in lesson.script if isinstance(part, Task))
    for part in lesson.script:
        say, moves = phrase(f"lesson_{part.say}"), _moves(part.moves)
        if isinstance(part, Watch):
            # A remark goes with the position that it follows, unless that has one already.
            now.remarks[len(game.moves) + (len(game.moves) in now.remarks)] = say
            for move in moves:
                game.play(move)
            continue
        while moves:
            tap = next(iter(taps[len(now.accepted) :]), None)
            if tap not in moves:
                now.say, now.right = say, list(dict.fromkeys(moves))
                now.wrong = _help(game.view(0), part, tap, moves) if tap else None
                return now
            moves.remove(tap)
            game.play(tap)
            now.accepted.append(tap)
            now.news = len(game.moves)
    return now


def _moves(text: str) -> list[Move]:
    return [Move.parse(move) for move in text.split(",") if move]


def _help(view: View, task: Task, tap: Move, right: list[Move]) -> Phrase:
    if view.in_swap_round:
        return phrase("wrong_offer", value=right[0].number)
    code, lures = task.trap
    if tap in _moves(lures):
        return phrase(code)
    if tap in view.legal:
        for move in right:
            if {move.kind, tap.kind} == {"low", "high"} and move.target == tap.target:
                return phrase("wrong_end", card=card(view, move))
        value = view.known.get(view.place_of(tap))
        wanted = view.known.get(view.place_of(right[0]))
        if value and wanted and value != wanted:
            return phrase("wrong_known", card=card(view, tap), value=value)
    return phrase("wrong_card", card=card(view, right[0]))
