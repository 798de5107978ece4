"""Who is winning, and what a reveal costs: the shipped network's estimates, from a view alone."""

from math import exp, log
from typing import NamedTuple

from trio_game._accelerator import accelerator
from trio_game.bots.expert.files import shipped
from trio_game.bots.expert.judge import CHANCE_PER_POINT, judge_reveals, judge_standing
from trio_game.bots.expert.policy import expert_action, think
from trio_game.kernel import TABLE, action_of, move_of
from trio_game.odds.chances import refuse_view
from trio_game.rules import Move, View

_BOLDNESS = 1.12
"""The shipped judge stays too near a fair share. This was fitted to the real bots' games."""


class Opinion(NamedTuple):
    move: Move
    """The expert's reveal."""
    alike: frozenset[Move]
    """That one, and any that differ only in which unseen table card they turn."""
    costs: dict[Move, float]
    """The chance of winning that each legal reveal loses beside the expert's. Never negative."""
    chances: dict[Move, float]
    """Each one's chance of a trio, with the deals weighted by what the others asked for."""


def chance_to_win(view: View) -> float:
    """The chance that a seat's side wins, with no card face up. It is 0 or 1 only at the end."""
    assert view.seat is not None
    if view.winners:
        return float(view.seat in view.winners)
    with accelerator.metered():
        net, *parts = shipped().records_for(view)
        if not think(net.reader, *parts):
            refuse_view()
        judge_standing(net, *parts)
    fair = -log(len(view.rules.sides) - 1)
    log_odds = fair + _BOLDNESS * (parts[-1].scores[0] - fair)
    return 1 / (1 + exp(-min(max(log_odds, -9), 9)))


def opinion(view: View) -> Opinion:
    """What the expert makes of the reveals open to the seat in turn."""
    with accelerator.metered():
        net, know, memory, work, thought = shipped().records_for(view)
        best = expert_action(net, know, memory, work, thought)
        if best < 0:
            refuse_view()
        judge_reveals(net, know, memory, work, thought)
    actions = thought.actions[: thought.move_count].tolist()
    scores = dict(zip(actions, thought.scores.tolist(), strict=False))
    unseen = [at for at in actions if at >= TABLE and not know.table[at - TABLE]]
    scored_as = {m: action_of(m) if action_of(m) in scores else unseen[0] for m in view.legal}
    return Opinion(
        move_of(best, view.seat or 0),
        frozenset(move for move, action in scored_as.items() if action == best),
        {m: max(scores[best] - scores[a], 0) * CHANCE_PER_POINT for m, a in scored_as.items()},
        {move: float(work.finish[action].sum()) for move, action in scored_as.items()},
    )
