"""A search bot. It guesses the hidden cards many times, and tries every reveal on each guess.

trio arena examples/search.py:Search sharp sharp --games 100 --timeout 120
"""

from trio_game import Game, Move, View
from trio_game.bots import Bot, make_bot
from trio_game.odds import sample_deals

DEALS = 40
SHARP = make_bot("sharp")


class Search(Bot):
    def choose(self, view: View) -> Move:
        usual = SHARP.choose(view)
        if view.in_swap_round:
            return usual
        # Sharp's own move starts ahead, so that it stands where the search finds nothing better.
        scores = {move: 0.5 * (move == usual) for move in view.legal}
        for deal in sample_deals(view, DEALS, seed=self.seed + len(view.events)):
            game = Game.from_view(view, deal)
            for move in view.legal:
                scores[move] += rollout(game.copy(), move)
        return max(scores, key=scores.get)


def rollout(game: Game, move: Move) -> int:
    """Make the move and let sharp end the turn: 3 for a win, 1 for a trio, 0 for a miss."""
    seat, before = game.turn, game.trios
    game.play(move)
    while game.face_up:
        # It gets a view, not the game: a rollout that saw the guess would never miss.
        game.play(SHARP.choose(game.view(seat)))
    return 3 if game.over else int(game.trios != before)
