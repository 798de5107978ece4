"""The memory aid `coach`: what each hidden card can be, and a move with its reason."""

from trio_game.bots import make_bot
from trio_game.coach.opinions import Advisor
from trio_game.coach.phrases import card, phrase, rounded
from trio_game.coach.shapes import Advice, Guess, Hint, Phrase
from trio_game.coach.verdicts import Choice
from trio_game.odds import Odds
from trio_game.rules import Move, Place, View

# Below this gain, the expert's move is often only the hint's cards in another order.
_WORTH_SAYING = 0.02


def advice(view: View) -> Advice:
    """Ranges and chances on every card, and if the seat may move, a hint and the expert's move."""
    odds = Odds.of(view)
    choice = Choice(view, odds)
    hint = _hint(choice) if view.legal else None
    expert = None
    if hint and not view.in_swap_round:
        expert = Advisor(choice).instead_of(Move.parse(hint["move"]), _WORTH_SAYING)

    def guess(place: Place) -> Guess:
        can_be = odds.at(place)
        chances = {str(number): rounded(chance) for number, chance in can_be.items()}
        return {"low": min(can_be), "high": max(can_be), "chances": chances}

    return {
        "exact": odds.exact,
        "hands": [
            [guess(Place(seat, at)) for at in range(size)]
            for seat, size in enumerate(view.hand_sizes)
        ],
        "table": [guess(Place(None, at)) if there else None for at, there in enumerate(view.slots)],
        "cards": {str(move): card(view, move, line[0]) for move, line in view.lines.items()},
        "hint": hint,
        "expert": expert,
    }


def _hint(choice: Choice) -> Hint:
    view = choice.view
    move = make_bot("counter").choose(view)
    if view.in_swap_round:
        return {"move": str(move), "chance": None, "reason": _swap_reason(view, move)}
    reason = _reason(choice, move)
    # The bot gives no thought to the next player, and the review must not fault a hint.
    if (verdict := choice.judge(move)) and verdict.better:
        move = verdict.better
        reason = phrase("hint_safe", card=card(view, move))
    return {"move": str(move), "chance": rounded(choice.chances[move]), "reason": reason}


def _reason(choice: Choice, move: Move) -> Phrase:
    view, chance = choice.view, choice.chances[move]
    place, asked = view.place_of(move), card(view, move)
    if not chance:
        return phrase("hint_no_trio" if place in view.known else "hint_look", card=asked)
    if chance < choice.best - 1e-9:
        trios = choice.odds.trios[move]
        value = choice.aim(move, view.winning_numbers(view.seat or 0))
        if value in trios:
            return phrase("hint_for_the_win", card=asked, value=value, chance=rounded(trios[value]))
    value, can_be = choice.aim(move), choice.odds.at(place)
    about = {"card": asked, "value": value}
    if len(can_be) > 1:
        held_back = any(choice.odds.at(view.place_of(m)).keys() == {value} for m in view.legal)
        code = "hint_doubtful" if held_back else "hint_likeliest"
        return phrase(code, **about, chance=rounded(can_be[value]))
    about["chance"] = rounded(chance)
    if place.seat == view.seat:
        return phrase("hint_own", **about)
    if seen := view.memory.seen.get(place):
        return phrase("hint_shown", **about, turn=seen.turn)
    return phrase("hint_deduced", **about)


def _swap_reason(view: View, move: Move) -> Phrase:
    if move.number is None:
        return phrase("hint_keep")
    hand = view.hand
    for end, behind in (hand[:2], hand[:-3:-1]) if len(hand) > 2 else ():
        if end == move.number and behind not in (hand[0], hand[-1]):
            return phrase("hint_offer_uncovers", value=end, next=behind)
    return phrase("hint_offer", value=move.number)
