"""A game turn by turn, as one seat could have known it."""

from collections import Counter
from collections.abc import Container, Iterable
from math import prod
from typing import NamedTuple

from trio_game.coach.opinions import MOST_COST, Advisor
from trio_game.coach.outlook import outlook
from trio_game.coach.phrases import card, phrase, rounded
from trio_game.coach.shapes import Better, ExpertMove, JudgedGame, JudgedTurn, Point, Recall, Taken
from trio_game.coach.verdicts import MISTAKES, NOTABLE, Choice, Verdict
from trio_game.odds import Odds
from trio_game.rules import Game, Miss, Move, Record, Reveal, Trio, TrioError

MAX_MOVES = 2000
EXPERT_MOVES = 300
"""The longest game that the expert is asked about, since it works out new odds for every turn."""
_GOOD_CHANCE = 0.3


class _Reveal(NamedTuple):
    at: int
    choice: Choice
    move: Move
    value: int
    verdict: Verdict | None
    advisor: Advisor | None

    @property
    def chance(self) -> float:
        return self.choice.chances[self.move]


class _Turn(NamedTuple):
    reveals: list[_Reveal]
    outcome: str | None


def check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        message = f"the game has {moves:,} moves, and a review takes at most {MAX_MOVES:,}"
        raise TrioError("too_long", message, max=MAX_MOVES)


def review(record: Record, seat: int, *, stood_in: Container[int] = ()) -> JudgedGame:
    """Each of the seat's turns with its chances and a verdict, what mattered most, and who led.

    `stood_in` has the moves, from 0, that the seat's person did not make. Their turns are left out.
    """
    played, trios, count = _follow(record, seat)
    others = [n for n, turn in played.items() if any(r.at in stood_in for r in turn.reveals)]
    played = {number: turn for number, turn in played.items() if number not in others}
    judged = [_turn(number, *turn) for number, turn in played.items()]
    turns = [turn for turn, _ in judged]
    costliest = sorted(range(len(turns)), key=lambda at: (-turns[at]["cost"], -judged[at][1]))
    points = [
        Point(turn=t["turn"], played=t["played"], best=t["best"], kind=t["kind"]) for t in turns
    ]
    whole = bool(turns) and not others
    return {
        "seat": seat,
        "turns": turns,
        "stood_in": others,
        "moments": costliest[:3],
        "counts": dict(Counter(turn["kind"] for turn in turns)),
        "recall": _recall(played.values()),
        "chart": {"turns": count, "points": points, "trios": trios},
        "outlook": outlook(record, seat, turns, whole) if _for_the_expert(record) else None,
    }


def verdicts(record: Record, seat: int) -> tuple[list[Verdict], Recall]:
    """The review's verdicts and recall alone, which take a fraction of its time."""
    turns = _follow(record, seat)[0].values()
    return [_verdict(*turn)[1] for turn in turns], _recall(turns)


def _for_the_expert(record: Record) -> bool:
    return len(record.moves) <= EXPERT_MOVES


def _follow(record: Record, seat: int) -> tuple[dict[int, _Turn], list[Taken], int]:
    """The seat's turns by number, everyone's trios, and how many turns were begun."""
    check_length(len(record.moves))
    Game.from_record(record).view(seat)
    game = Game.from_record(record, upto=0)
    played: dict[int, list[_Reveal]] = {}
    outcomes: dict[int, str] = {}
    trios: list[Taken] = []
    for at, move in enumerate(record.moves):
        turn = len(outcomes) + 1
        view = game.view(seat) if game.turn == seat else None
        for event in game.play(move):
            if view and isinstance(event, Reveal):
                choice = Choice(view, Odds.of(view))
                advisor = Advisor(choice) if _for_the_expert(record) else None
                praise = advisor and advisor.praise(move)
                verdict = Verdict("good", praise, None, 0) if praise else choice.judge(move)
                reveal = _Reveal(at, choice, move, event.value, verdict, advisor)
                played.setdefault(turn, []).append(reveal)
            elif isinstance(event, Miss | Trio):
                outcomes[turn] = event.type
            if isinstance(event, Trio):
                trios.append({"turn": turn, "seat": event.seat, "value": event.value})
    turns = {turn: _Turn(reveals, outcomes.get(turn)) for turn, reveals in played.items()}
    return turns, trios, len(outcomes) + bool(game.face_up)


def _turn(number: int, reveals: list[_Reveal], outcome: str | None) -> tuple[JudgedTurn, float]:
    """A turn's entry, and how much it mattered by the exact odds."""
    costs = [reveal.advisor.cost(reveal.move) if reveal.advisor else 0.0 for reveal in reveals]
    cost, costliest = round(min(sum(costs), MOST_COST), 2), costs.index(max(costs))
    first, worst = reveals[0], reveals[costliest]
    key, verdict = _verdict(reveals, outcome)
    if cost >= NOTABLE and verdict.kind not in MISTAKES:
        key, verdict = _costly(key, verdict, worst, outcome)
    expert = _instead(worst, verdict.better if worst is key else None)
    # Each reveal keeps its share of the best chance, so a lucky card in between adds nothing.
    kept = prod(reveal.chance / reveal.choice.best for reveal in reveals if reveal.choice.best)
    entry: JudgedTurn = {
        "turn": number,
        "start": first.at,
        "played": rounded(first.choice.best * kept),
        "best": rounded(first.choice.best),
        "exact": first.choice.odds.exact,
        "outcome": outcome,
        "reveals": [
            {
                "move": str(reveal.move),
                "card": card(reveal.choice.view, reveal.move),
                "value": reveal.value,
                "played": rounded(reveal.chance),
                "best": rounded(reveal.choice.best),
            }
            for reveal in reveals
        ],
        "kind": verdict.kind,
        "mistake": verdict.kind in MISTAKES,
        "reason": verdict.reason,
        "notes": [note for reveal in reveals if (note := reveal.choice.mismatch(reveal.move))],
        "move": key.at,
        "better": _better(key.choice, verdict.better) if verdict.better else None,
        "cost": cost,
        "expert": expert,
        "expert_at": costliest if expert else None,
        "expert_agrees": bool(verdict.better and key.advisor and key.advisor.agrees(key.move)),
    }
    return entry, verdict.cost + (verdict.kind in MISTAKES) / 2


def _verdict(reveals: list[_Reveal], outcome: str | None) -> tuple[_Reveal, Verdict]:
    """The worst mistake; or else what there is to say of a turn that had none."""
    faulted = [(reveal, reveal.verdict) for reveal in reveals if reveal.verdict]
    mistakes = [pair for pair in faulted if pair[1].kind in MISTAKES]
    if mistakes or (faulted and outcome != "trio"):
        return max(mistakes or faulted, key=lambda pair: pair[1].cost)
    first, last = reveals[0], reveals[-1]
    # These weigh less than a mistake, and more when the game hung on them.
    weight = (last.chance + last.choice.wins[last.move]) / 3
    if outcome == "trio":
        reason = phrase("found_trio", value=last.value, chance=rounded(first.chance))
        if first.chance == 1:
            reason = phrase("sure_trio", value=last.value)
        return first, Verdict("good", reason, None, weight)
    if outcome and last.chance >= _GOOD_CHANCE:
        reason = phrase("bad_luck", chance=rounded(last.chance))
        return last, Verdict("bad_luck", reason, None, weight)
    reason = phrase("long_shot", chance=rounded(first.chance))
    if round(first.choice.best - first.chance, 9) >= NOTABLE:
        reason = phrase("for_the_game", chance=rounded(first.choice.wins[first.move]))
    return first, Verdict("fair", reason, None, weight)


def _costly(
    key: _Reveal, verdict: Verdict, worst: _Reveal, outcome: str | None
) -> tuple[_Reveal, Verdict]:
    """Never well played. It is shown at the card that cost most, unless that leaves more unsaid."""
    explains = key.verdict or verdict.reason["code"] == "for_the_game"
    if outcome == "trio" or (explains and not worst.verdict):
        return key, verdict._replace(kind="fair") if verdict.kind == "good" else verdict
    return worst, worst.verdict or Verdict("fair", phrase("no_mistake"), None, 0)


def _instead(reveal: _Reveal, better: Move | None) -> ExpertMove | None:
    """The expert's card, unless the verdict's is as good both by the odds and in its eyes."""
    choice, advisor = reveal.choice, reveal.advisor
    expert = advisor.instead_of(reveal.move) if advisor else None
    if advisor and expert and better and advisor.cost(better) < NOTABLE:
        both = better, Move.parse(expert["move"])
        if len({(choice.chances[move], choice.wins[move]) for move in both}) == 1:
            return None
    return expert


def _better(choice: Choice, move: Move) -> Better:
    sure, asked = choice.sure_from(move), card(choice.view, move)
    reasoning = sure.reasoning if sure else []
    can_be = list(choice.odds.at(choice.view.place_of(move)))
    # A trio can be certain though its number is not, until the first card is up.
    if choice.chances[move] == 1 and len(can_be) > 1 and not sure:
        reasoning = [phrase("why_either", card=asked, values=can_be)]
    chance = rounded(choice.chances[move])
    return {"move": str(move), "card": asked, "chance": chance, "reasoning": reasoning}


def _recall(turns: Iterable[_Turn]) -> Recall:
    tests = [kept for turn in turns if (kept := _recalled(turn.reveals)) is not None]
    return {"tested": len(tests), "recalled": sum(tests)}


def _recalled(reveals: list[_Reveal]) -> bool | None:
    """Whether memory held, or `None` if the turn did not put it to the test."""
    if any(reveal.verdict and reveal.verdict.kind == "memory_slip" for reveal in reveals):
        return False
    for reveal in reveals:
        sure = reveal.choice.sure_from(reveal.move)
        if sure and sure.shown and reveals[-1].chance == 1:
            return True
    return None
