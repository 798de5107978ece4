"""What `expert` makes of a reveal. These are estimates: only `verdicts.py` is ever certain."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from trio_game.coach.phrases import card, phrase, rounded, settled
from trio_game.coach.reasoning import SureTrio
from trio_game.coach.shapes import ExpertMove, Phrase
from trio_game.coach.verdicts import NOTABLE, Choice
from trio_game.rules import LINKS, Move, Place

if TYPE_CHECKING:
    from trio_game.bots.expert.outlook import Opinion

MOST_COST = 0.99
"""An estimate never says that the whole game was lost."""
# A smaller lead may not show once both chances are rounded, and is no reason for a choice.
_VISIBLE = 0.02


@dataclass
class Advisor:
    """The network is asked only when an answer needs it."""

    choice: Choice

    @cached_property
    def _opinion(self) -> "Opinion":
        from trio_game.bots.expert.outlook import opinion  # It loads NumPy.

        return opinion(self.choice.view)

    def agrees(self, move: Move) -> bool:
        """Whether it is the expert's reveal, or comes to the same."""
        choice, best = self.choice, self._opinion.move
        view, trios = choice.view, choice.odds.trios
        return (
            move in self._opinion.alike
            or view.place_of(move) == view.place_of(best)
            or choice.wins[move] == 1
            or any(chance == 1 == trios[best].get(n) for n, chance in trios[move].items())
            or (self._is_quiet(move) and self._is_quiet(best))
        )

    def cost(self, move: Move) -> float:
        """The chance of winning that a reveal loses beside the expert's, to a whole point."""
        if self.agrees(move) or self._keeps_the_sure_card(move):
            return 0.0
        return round(min(self._opinion.costs[move], MOST_COST), 2)

    def instead_of(self, move: Move, least: float = 0.01) -> ExpertMove | None:
        """The expert's reveal, if it puts that at least so far ahead."""
        if (cost := self.cost(move)) < least:
            return None
        best = self._opinion.move
        return {
            "move": str(best),
            "card": card(self.choice.view, best),
            "chance": rounded(self.choice.chances[best]),
            "reason": self._why_instead(move),
            "gain": cost,
        }

    def praise(self, move: Move) -> Phrase | None:
        """Why a quiet miss or a trio left alone was good, if the expert would do the same."""
        choice = self.choice
        if self._is_quiet(move) and choice.best < 1 and self.agrees(move):
            asked = card(choice.view, move)
            if not choice.best:
                return phrase("good_quiet", card=asked)
            return phrase("good_gave_up", card=asked, chance=rounded(choice.best))
        if choice.sure and choice.chances[move] < 1 and self.agrees(move):
            sure = choice.sure[0]
            return phrase("good_left", value=sure.value, because=self._why_leave(sure, move))
        return None

    def _is_quiet(self, move: Move) -> bool:
        """It ends the turn on a card that everyone has seen."""
        return self.choice.mismatch(move) is not None

    def _reads_ahead_of(self, move: Move) -> bool:
        """What the others asked for makes the expert's reveal clearly the likelier try."""
        read = self._opinion.chances
        return settled(read[self._opinion.move] - read[move]) >= NOTABLE

    def _keeps_the_sure_card(self, move: Move) -> bool:
        """It tries for the expert's trio in the coach's order: the doubtful card first."""
        choice, best = self.choice, self._opinion.move
        if not 0 < choice.chances[move] == choice.chances[best] or self._reads_ahead_of(move):
            return False
        played, experts = (choice.odds.at(choice.view.place_of(m)) for m in (move, best))
        return len(played) > 1 and experts.keys() == {choice.aim(move)}

    def _why_instead(self, move: Move) -> Phrase:
        """The first thing in which the expert's reveal is ahead."""
        choice, best, read = self.choice, self._opinion.move, self._opinion.chances
        asked, chance = card(choice.view, best), rounded(choice.chances[best])
        if self._is_quiet(best):
            return phrase("expert_ends", card=asked)
        if not chance:
            return phrase("expert_waits" if choice.best else "expert_later", card=asked)
        if settled(choice.wins[best] - choice.wins[move]) >= NOTABLE:
            return phrase("expert_wins", card=asked, chance=rounded(choice.wins[best]))
        lead = settled(choice.chances[best] - choice.chances[move])
        if lead < NOTABLE and self._reads_ahead_of(move):
            chance, played = (rounded(settled(read[one])) for one in (best, move))
            return phrase("expert_reads", card=asked, chance=chance, played=played)
        if lead >= _VISIBLE:
            return phrase("expert_asks", card=asked, chance=chance)
        return phrase("expert_later", card=asked)

    def _why_leave(self, sure: SureTrio, move: Move) -> list[Phrase]:
        """The facts that speak for leaving a trio. The network gives no reasons of its own."""
        view, wins = self.choice.view, self.choice.wins[move]
        assert view.seat is not None
        if wins >= NOTABLE:
            return [phrase("left_for_win", chance=rounded(wins))]
        rivals = set(range(view.rules.players)) - set(view.rules.side(view.seat))
        taken = {number for seat in rivals for number in view.trios[seat]}
        links = set(LINKS.get(sure.value, ())) & set(view.rules.numbers)
        if not view.rules.trios_to_win and sure.value != 7 and links <= taken:
            return [phrase("left_no_link")]
        cards = [step["params"]["card"] for step in sure.reasoning]
        held = [Place(one["seat"], one["index"]) for one in cards if one["seat"] is not None]
        secret = any(place.seat == view.seat and place not in view.memory.seen for place in held)
        # After a swap, a card may have been seen though it has no known place.
        if secret and not view.rules.teams:
            return [phrase("left_hidden")]
        owners = [place.seat for place in (*held, *(up.place for up in view.face_up))]
        sizes = enumerate(view.hand_sizes)
        # The last card of a hand was in reach already, from its other end.
        if any(0 < owners.count(seat) < size - 1 for seat, size in sizes):
            return [phrase("left_uncovers")]
        return []
