"""A bot in Python. It matches the cards that it has seen, and otherwise tries a new one.

trio arena examples/matcher.py:Matcher novice novice
trio serve --bot matcher=examples/matcher.py:Matcher
"""

import random
from collections import Counter

from trio_game import Move, View
from trio_game.bots import Bot


class Matcher(Bot):
    def choose(self, view: View) -> Move:
        if view.in_swap_round:
            return Move("offer", view.seat, view.hand[0])
        # The number that each reveal would turn up, or None if we have not seen that card.
        shows = {move: view.known.get(view.place_of(move)) for move in view.legal}
        unseen = [move for move, number in shows.items() if number is None]
        if view.face_up:
            wanted = view.face_up[0].value
        else:
            # Open with a number that lies in two places or more, but go on exploring too.
            copies = Counter(number for number in shows.values() if number)
            good = [number for number, count in copies.items() if count >= 2]
            wanted = random.choice(good) if good and random.random() < 0.8 else None
        matching = [move for move, number in shows.items() if number == wanted]
        return random.choice(matching or unseen or view.legal)
