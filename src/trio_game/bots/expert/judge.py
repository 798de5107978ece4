"""The judge: a seat's chance to win, and what each reveal does to it. It chooses no move.

The policy's scores will not do for this. They are trained only on moves worth considering, and a
review needs the cost of the others most.
"""

from trio_game.bots.expert.network import score_moves
from trio_game.bots.expert.options import describe_standing
from trio_game.bots.expert.policy import describe_reveals, distinct_reveals
from trio_game.kernel import Struct, compiled

CHANCE_PER_POINT = 0.1
"""The chance of winning that one point between two reveals' scores stands for."""


@compiled
def judge_standing(
    net: Struct, know: Struct, memory: Struct, work: Struct, thought: Struct
) -> None:
    """After `think`, between two turns: the one score is the log-odds that the seat's side wins."""
    thought.move_count = thought.outcome_count = 0
    describe_standing(know, memory, work, thought)
    score_moves(net.judge, thought)


@compiled
def judge_reveals(net: Struct, know: Struct, memory: Struct, work: Struct, thought: Struct) -> None:
    """After `think`, for the seat in turn: score every distinct reveal."""
    thought.move_count = thought.outcome_count = 0
    describe_reveals(know, memory, work, thought, distinct_reveals(know))
    score_moves(net.judge, thought)
