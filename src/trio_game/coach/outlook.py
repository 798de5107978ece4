"""Who was winning: a seat's chance after each turn, and how much of its fate was its own choice."""

from trio_game.coach.phrases import phrase
from trio_game.coach.shapes import Outlook, Phrase
from trio_game.coach.verdicts import Choice
from trio_game.odds import Odds
from trio_game.rules import Game, Miss, Record, Trio, View

# What a game's choices may cost and still be good play, and what is plainly not. To see how many
# of each level's games fall on each side: `python benchmarks/outlook.py totals`.
_LITTLE, _MUCH = 0.05, 0.2


def outlook(record: Record, seat: int, cost: float, whole: bool) -> Outlook:
    """`cost` is what the judged turns lost in all, and `whole` that they are the seat's game."""
    game = Game.from_record(record, upto=0)
    chances = [_chance(game.view(seat))]
    for move in record.moves:
        if any(isinstance(event, Miss | Trio) for event in game.play(move)):
            chances.append(_chance(game.view(seat)))
    share = round(1 / len(record.rules.sides), 2)
    return {
        "chances": chances,
        "share": share,
        "cost": round(cost, 2),
        "luck": round(chances[-1] - share + cost, 2),
        "summary": _summary(seat in game.winners, round(cost, 2)) if game.over and whole else None,
    }


def _chance(view: View) -> float:
    """To a whole point, and 0 or 1 only once the game is over."""
    from trio_game.bots.expert.outlook import chance_to_win  # It loads NumPy.

    chance = chance_to_win(view)
    if view.turn == view.seat and not view.in_swap_round:
        # The network allows for players who overlook a win. A review shows what was there.
        chance = max(chance, *Choice(view, Odds.of(view)).wins.values())
    return chance if view.winners else round(min(max(chance, 0.01), 0.99), 2)


def _summary(won: bool, cost: float) -> Phrase | None:
    if cost <= _LITTLE:
        return phrase("result_earned" if won else "result_unlucky")
    if cost >= _MUCH:
        return phrase("result_lucky" if won else "result_costly")
    return None
