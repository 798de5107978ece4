"""What the expert keeps beside the odds: which cards are public, and who asked for what."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from trio_game.bots.expert.asks import EVIDENCE, read_ask
from trio_game.bots.expert.features import KINDS, OWN_CARD, PUBLIC_CARD, SIGNS, UNSEEN_SLOT, width
from trio_game.bots.expert.network import THOUGHT
from trio_game.bots.expert.sight import SIGHT, survey
from trio_game.kernel import (
    KEEP,
    KNOWLEDGE,
    TABLE,
    Array,
    Struct,
    action_of,
    as_variable,
    compiled,
    knowledge_of,
    record_type,
    seen_at,
)
from trio_game.kernel.actions import MAX_SEATS
from trio_game.kernel.board import blank_board, partner_of
from trio_game.kernel.following import follow
from trio_game.kernel.knowledge import see_reveal, see_swap, sit_down
from trio_game.odds.counting import workspace
from trio_game.rules import Event, Reveal, Swap, View

MEMORY = record_type(
    [
        ("public", KNOWLEDGE),  # A spectator's.
        ("sight", SIGHT),  # Of `public`.
        ("evidence", EVIDENCE),  # Of the last reveal.
        ("idle", "i8"),  # The turns since one took a trio or made a card public.
        ("news", "?"),  # This turn has.
        ("gave", "i8"),  # In the seat's last swap. These two alone are private.
        ("got", "i8"),
        ("opened", "i8", MAX_SEATS),  # The kind of each seat's last opening, plus one.
        ("openings", "f4", (MAX_SEATS, KINDS)),
        # By seat and end, for as long as that end has been the same card: the seat's openings,
        # and what it did about each number.
        ("lately", "f4", (MAX_SEATS, 2, KINDS)),
        ("signs", "f4", (MAX_SEATS, 2, 13, width(SIGNS))),
        # By seat: its turns that missed a public trio, and those that missed on a public card.
        ("lapses", "i8", MAX_SEATS),
        ("repeats", "i8", MAX_SEATS),
        # By seat, number and copies: what its asks add to the log-odds that it holds so many.
        ("leanings", "f4", (MAX_SEATS, 13, 4)),
    ]
)


@compiled
def note_reveal(reader: Struct, memory: Struct, action: int, value: int) -> None:
    board, sight = memory.public.board, memory.sight
    asker, shown, chased = board.turn, board.shown, board.chased
    seen = seen_at(memory.public, action)
    kind = UNSEEN_SLOT if action >= TABLE else OWN_CARD if action >> 1 == asker else action & 1
    if seen:
        kind = PUBLIC_CARD
    else:
        memory.news = True
    read_ask(reader, memory, action, kind)
    if shown and value != chased:
        memory.repeats[asker] += seen > 0
        for number in range(1, board.numbers + 1):
            memory.lapses[asker] += sight.reach[number] == 3 and not board.claimed >> number & 1
    if not shown:
        memory.opened[asker] = kind + 1
        memory.openings[asker, kind] += 1
    for high in range(2):
        signs = memory.signs[asker, high].view(SIGNS)[:, 0]
        if not shown:
            memory.lately[asker, high, kind] += 1
            for number in range(1, board.numbers + 1):
                on_offer = sight.reach[number] - sight.at_ends[asker, number]
                if on_offer:
                    signs[number].began_with_on_offer[min(on_offer, 2) - 1] = 1
            signs[seen].opened_with = 1
        elif value != chased:
            signs[chased].missed_copy[shown - 1] = 1
            if kind < UNSEEN_SLOT:
                signs[chased].missed_at_rival = 1
            elif kind == UNSEEN_SLOT:
                signs[chased].missed_on_table = 1
            else:
                signs[chased].missed_elsewhere = 1
    see_reveal(memory.public, action, value)
    survey(memory.public, sight)
    if board.claimed >> value & 1:
        memory.news = True
        for at in range(3):
            if board.face_up[at] < TABLE:
                hand, high = board.face_up[at] >> 1, board.face_up[at] & 1
                memory.lately[hand, high] = memory.signs[hand, high] = 0
    if not board.shown:
        memory.idle, memory.news = 0 if memory.news else memory.idle + 1, False


@compiled
def note_swap(memory: Struct, team: int) -> None:
    unknown = as_variable(0)
    see_swap(memory.public, team, unknown, unknown)
    survey(memory.public, memory.sight)
    for hand in (team, partner_of(memory.public.board, team)):
        memory.lately[hand] = memory.signs[hand] = memory.leanings[hand] = 0


@dataclass(frozen=True, eq=False)
class Network:
    """An array of one `WEIGHTS` record, in an object by which its memories can be cached."""

    weights: Array

    def memory_of(self, view: View) -> Array:
        """A view as an array of one `MEMORY` record."""
        return follow(view, MEMORY, _at_the_deal, self._note_events)

    def records_for(self, view: View) -> list[Struct]:
        """The arguments of `expert_action`."""
        arrays = self.weights, knowledge_of(view), self.memory_of(view), workspace()
        return [array[0] for array in (*arrays, np.empty(1, THOUGHT))]

    def _note_events(self, memories: Array, events: Sequence[Event]) -> None:
        codes: list[int] = []
        for event in events:
            if isinstance(event, Reveal):
                codes += action_of(event.move), event.value
            elif isinstance(event, Swap):
                codes += KEEP, event.seats[0]
                if event.gave:
                    memories["gave"], memories["got"] = event.gave, event.got
        _note_codes(self.weights, memories, np.array(codes, np.int64))


def _at_the_deal(memories: Array, view: View) -> None:
    memories["public"]["board"] = blank_board(view.rules)
    sit_down(memories[0].public, -1, view.first, np.zeros(0, np.int8))


@compiled
def _note_codes(nets: Array, memories: Array, codes: Array) -> None:
    for at in range(0, len(codes), 2):
        if codes[at] < KEEP:
            note_reveal(nets[0].reader, memories[0], codes[at], codes[at + 1])
        else:
            note_swap(memories[0], codes[at + 1])
