"""A table with a clock in hand, and the screens that it would send."""

import json

from trio_game import Game, Rules
from trio_game.bots import make_bot
from trio_game.tables import display
from trio_game.tables.commands import Sender
from trio_game.tables.effects import Cued
from trio_game.tables.options import Options
from trio_game.tables.play import Answer
from trio_game.tables.presence import Presence
from trio_game.tables.seating import Seat, Seating
from trio_game.tables.table import Table

GRACE = 60
HANDS = [
    [1, 2, 2, 4, 5, 8, 9, 11, 12],
    [1, 3, 3, 5, 6, 7, 9, 10, 12],
    [2, 4, 4, 6, 7, 8, 10, 11, 11],
]
SLOTS = [7, 1, 10, 3, 12, 5, 8, 6, 9]
MISS = ("table 0", "table 1")
TRIO = ("low 1", "table 1", "low 0")


class Scene:
    """Capitalised words are people, whose ids are their names; `-` is open; others are bots."""

    def __init__(self, seats="Ana Ben Cy", game=None, teams=False, start=True, **options):
        words = seats.split()
        rules = game.rules if game else Rules("simple", len(words), teams)
        made = [
            Seat(word, word) if word.istitle() else Seat() if word == "-" else Seat(level=word)
            for word in words
        ]
        seating = Seating(rules, made, words[0], first=0)
        self.table, self.now = Table("t", seating, Options(**options), Presence(GRACE)), 1000.0
        self.cue = []
        for player in seating.people:
            self.table.connect(player, self.now)
        if start:
            fixed = Game(rules, HANDS, SLOTS) if rules == Rules() else None
            self.table.deal(game or fixed or Game.deal(rules, seed=1, first=0), self.now)

    def __call__(self, player):
        return Sender(self.table, player, self.now)

    @property
    def moves(self):
        return [str(move) for move in self.table.play.game.moves]

    def play(self, player, *moves):
        for move in moves:
            prompt = next(s["prompt"] for s in self.screen(player)["you"]["seats"] if s["prompt"])
            self._keep_cues(self(player).move(prompt, move))

    def see(self, *players):
        for player in players or self.table.seating.people:
            self(player).seen(self.table.play.step)

    def wait(self, seconds):
        end = self.now + seconds
        while True:
            for prompt, level, seed, view in self.table.questions():
                self.table.answer(prompt, Answer(make_bot(level, seed).choose(view)))
            if self.table.due() > end:
                break
            self.now = max(self.now, self.table.due())
            self._keep_cues(self.table.tick(self.now))
        self.now = end

    def _keep_cues(self, effects):
        self.cue += [effect.cue for effect in effects if isinstance(effect, Cued)]

    def tell(self, audience):
        cue, self.cue = self.cue, []
        audience.tell(self.table, self.now, cue, address=None)

    def drop(self, player):
        self.table.disconnect(player, self.now)

    def back(self, player):
        self.table.connect(player, self.now)

    def screen(self, player):
        table = self.table
        parts = {
            "table": display.table_part(table, None),
            "game": display.game_part(table),
            "wait": display.wait_part(display.waits(table), self.now),
            "you": display.you_part(table, player),
        }
        del parts["wait"]["warming"]  # It is always false.
        return json.loads(json.dumps(parts))

    @property
    def game(self):
        return self.screen(None)["game"]
