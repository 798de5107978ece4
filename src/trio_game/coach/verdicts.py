"""The verdict on one reveal, from a view and a move alone: luck and hidden cards play no part."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from trio_game.coach.gifts import gift_risks
from trio_game.coach.phrases import card, phrase, rounded, settled
from trio_game.coach.reasoning import SureTrio, sure_trios
from trio_game.coach.shapes import Phrase
from trio_game.odds import Odds
from trio_game.rules import Move, View

MISTAKES = ("memory_slip", "oversight", "missed_deduction", "gift")

# A turn's chance is not all that a move is worth, so only a wide gap makes a mistake.
_CLEAR = 0.2
NOTABLE = 0.05
_CLEAR_GIFT = 0.25
# Below this chance, showing nothing new is a fair alternative to trying.
_WORTH_TRYING = 0.5
# Below this one, asking for a card that is known not to match is no test of memory.
_WORTH_RECALLING = 0.2
# In ordinary trios. It is generous, so that a fair try for the game is not called a mistake.
_WIN_WORTH = 10
_TIE = 1e-9


class Verdict(NamedTuple):
    kind: str
    reason: Phrase
    better: Move | None
    cost: float
    """The chance thrown away or handed over, with a chance of winning the game counted again."""


@dataclass
class Choice:
    """The reveals open to a seat, weighed."""

    view: View
    odds: Odds

    @cached_property
    def chances(self) -> dict[Move, float]:
        return {move: settled(chance) for move, chance in self.odds.finish.items()}

    @cached_property
    def best(self) -> float:
        return max(self.chances.values())

    @cached_property
    def wins(self) -> dict[Move, float]:
        """The chance of winning the game this turn."""
        assert self.view.seat is not None
        winning = self.view.winning_numbers(self.view.seat)
        trios = self.odds.trios
        return {move: settled(sum(trios[move].get(n, 0) for n in winning)) for move in trios}

    @cached_property
    def sure(self) -> list[SureTrio]:
        return sure_trios(self.view, self.odds)

    def aim(self, move: Move, among: Sequence[int] = ()) -> int:
        """The number that a reveal is likeliest to collect: any, or one of these."""
        trios = self.odds.trios[move]
        return max(among or trios, key=lambda number: settled(trios.get(number, 0)))

    def sure_from(self, move: Move) -> SureTrio | None:
        return next((t for t in self.sure if self.odds.trios[move].get(t.value) == 1), None)

    def mismatch(self, move: Move) -> Phrase | None:
        """That the card had been shown as another number than the one being chased, if so."""
        view = self.view
        seen = view.memory.seen.get(view.place_of(move))
        if not (seen and view.face_up) or seen.value == view.face_up[0].value:
            return None
        return phrase("slip_asked", card=card(view, move), value=seen.value, turn=seen.turn)

    def judge(self, move: Move) -> Verdict | None:
        """What there is to say against a reveal, if anything."""
        better = self._better(move)
        doubt = self._fault(move, better) if better else None
        if not (doubt and doubt.kind in MISTAKES):
            return self._gift(move) or doubt
        return doubt

    def _gain(self, move: Move, other: Move) -> float:
        """How much better `other` is. Giving up a trio to go for the game is never faulted."""
        trio, win = self.chances[other] - self.chances[move], self.wins[other] - self.wins[move]
        # A much likelier win makes up for a slightly lower chance of some trio.
        if trio < -(NOTABLE if round(win, 9) >= _CLEAR else _TIE):
            return 0
        return round(max(trio, win) if win > -_TIE else trio + (_WIN_WORTH - 1) * win, 9)

    def _better(self, move: Move) -> Move | None:
        def merit(other: Move) -> tuple[float, int]:
            sure = self.sure_from(other)
            return self._gain(move, other), -sure.effort if sure else -9

        better = max(self.chances, key=merit)
        return better if self._gain(move, better) >= NOTABLE else None

    def _fault(self, move: Move, better: Move) -> Verdict:
        view, played, chance = self.view, self.chances[move], self.chances[better]
        gain = self._gain(move, better)
        cost = chance - played + self.wins[better] - self.wins[move]
        instead = {"card": card(view, better), "chance": rounded(chance), "played": rounded(played)}
        place, slip = view.place_of(move), self.mismatch(move)
        if slip and place.seat != view.seat and self.best >= _WORTH_RECALLING:
            return Verdict("memory_slip", slip, better, cost)
        forgone = settled(max(self.wins.values()) - self.wins[move])
        if place in view.memory.seen and self.best < _WORTH_TRYING and forgone < _CLEAR:
            quiet = phrase("quiet", card=card(view, move), chance=rounded(chance))
            return Verdict("quiet", quiet, better, cost)
        if gain < _CLEAR and chance < 1:
            return Verdict("fair", phrase("close", **instead), better, cost)
        # An estimate is still sound on what is certain and what is impossible.
        if not self.odds.exact and chance < 1 and played > 0:
            return Verdict("fair", phrase("estimated", **instead), better, cost)
        kind, reason = self._cause(move, better) or ("missed_deduction", None)
        return Verdict(kind, reason or phrase("likelier", **instead), better, cost)

    def _cause(self, move: Move, better: Move) -> tuple[str, Phrase] | None:
        view, place, sure = self.view, self.view.place_of(move), self.sure_from(better)
        chasing = view.face_up[0].value if view.face_up else None
        asked, can_be = card(view, move), self.odds.at(place)
        if chasing and chasing not in can_be and place.seat == view.seat:
            return "oversight", phrase("own_mismatch", card=asked, value=min(can_be))
        if self.chances[better] - self.chances[move] < NOTABLE:
            value = self.aim(better, view.winning_numbers(view.seat or 0))
            chance = rounded(self.odds.trios[better][value])
            win = {"card": card(view, better), "value": value, "chance": chance}
            return "missed_deduction", phrase("missed_win", **win)
        if sure and sure.effort:
            return "missed_deduction", phrase("missed_certain", value=sure.value)
        if sure and sure.shown:
            oldest = min(sure.shown, key=lambda params: params["turn"])
            return "memory_slip", phrase("slip_forgot", **oldest)
        if sure:
            return "oversight", phrase("own_cards", value=sure.value)
        if chasing and chasing not in can_be:
            span = {"low": min(can_be), "high": max(can_be)}
            return "missed_deduction", phrase("ruled_out", card=asked, value=chasing, **span)
        if not self.chances[move] and len(can_be) == 1:
            return "missed_deduction", phrase("out_of_reach", value=min(can_be))
        return None

    def _gift(self, move: Move) -> Verdict | None:
        view = self.view
        if not view.face_up or self.chances[move] == 1 or not self.odds.exact:
            return None
        risks = gift_risks(view, self.odds)
        as_good = [other for other in risks if self.chances[other] > self.chances[move] - _TIE]
        safest = min(as_good, key=lambda other: (risks[other], -self.chances[other]))
        cost = settled(risks[move] - risks[safest])
        if cost < _CLEAR_GIFT:
            return None
        reason = phrase(
            "gift",
            seat=((view.seat or 0) + 1) % view.rules.players,
            chance=round(risks[move], 2),
            card=card(view, safest),
            safer=round(risks[safest], 2),
        )
        return Verdict("gift", reason, safest, cost)
