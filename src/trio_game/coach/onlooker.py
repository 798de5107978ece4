"""Advice for someone who holds no hand: the best reveal on what everyone has seen."""

from trio_game.coach.hints import advice
from trio_game.coach.phrases import card, phrase, rounded
from trio_game.coach.shapes import Advice, Hint
from trio_game.coach.verdicts import Choice
from trio_game.odds import Odds
from trio_game.rules import View


def advice_for(view: View) -> Advice:
    """A seat's own advice, or an onlooker's with a hint for whoever is in turn."""
    found = advice(view)
    if view.seat is None and view.turn is not None and not view.in_swap_round:
        found["hint"] = _hint(view, view.turn)
    return found


def _hint(view: View, seat: int) -> Hint:
    choice = Choice(view, Odds.of(view))
    best = [move for move, chance in choice.chances.items() if chance == choice.best]
    if not choice.best:
        return {"move": str(best[0]), "chance": 0.0, "reason": phrase("public_no_trio")}
    # Among equals, the card that is likeliest to be the number aimed at.
    move = max(best, key=lambda m: rounded(choice.odds.at(view.place_of(m))[choice.aim(m)]))
    value, place, chance = choice.aim(move), view.place_of(move), rounded(choice.best)
    if seen := view.memory.seen.get(place):
        why = phrase("public_shown", value=value, turn=seen.turn)
    elif (likely := choice.odds.at(place)[value]) == 1:
        why = phrase("public_deduced", value=value)
    else:
        why = phrase("public_likely", value=value, chance=rounded(likely))
    reason = phrase("public_best", seat=seat, card=card(view, move), chance=chance, because=[why])
    return {"move": str(move), "chance": chance, "reason": reason}
