"""Perfect recall and a little deduction. A yardstick: golden tests pin its every decision.

Why it cannot loop: every copy of the lowest number left is in reach. Either all three are known,
and it takes a trio, or one is unknown and lies behind known copies alone, so there is a guess.
It opens with a guess and keeps to guesses until it has turned one, so each of its turns takes a
trio or shows it a new card. It forgets only at a swap, which only a trio brings about.
"""

from trio_game.bots.base import Bot, pick
from trio_game.bots.chases import chases, outermost_offer, ready_trios, ways_to_miss
from trio_game.odds.bounds import bounds
from trio_game.rules import Move, View


class Sharp(Bot):
    """Takes every trio that it knows to be in reach, or else tries the card that fits best."""

    def choose(self, view: View) -> Move:
        ranges = bounds(view)
        options = chases(view, ranges)
        ready = ready_trios(view, options)
        if view.in_swap_round:
            # A swap could hide the trio that it is about to take.
            if ready and view.turn == view.seat:
                return next(move for move in view.legal if move.kind == "keep")
            return outermost_offer(view)
        if ready:
            return pick(self.seed, view, ready).next_sure
        guesses = [
            ((not chase.buried, len(chase.sure), fit), move)
            for chase in options
            for move, fit in chase.guesses.items()
        ]
        if not guesses:
            return pick(self.seed, view, ways_to_miss(view, ranges))
        best = max(merit for merit, _ in guesses)
        return pick(self.seed, view, [move for merit, move in guesses if merit == best])
