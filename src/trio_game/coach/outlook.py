"""Who was winning: a seat's chance after each turn, and how much of its fate was its own choice."""

from trio_game.coach.phrases import phrase
from trio_game.coach.shapes import JudgedTurn, Outlook, Phrase
from trio_game.coach.verdicts import Choice
from trio_game.odds import Odds
from trio_game.rules import Game, Miss, Record, Trio, View

# What a game's choices may cost and still be good play, and what is plainly not. To see how many
# of each level's games fall on each side: `python benchmarks/outlook.py totals`.
_LITTLE, _MUCH = 0.05, 0.2


def outlook(record: Record, seat: int, turns: list[JudgedTurn], whole: bool) -> Outlook:
    """`whole` says that the judged turns are all of the seat's game."""
    game = Game.from_record(record, upto=0)
    views = [game.view(seat)]
    for move in record.moves:
        if any(isinstance(event, Miss | Trio) for event in game.play(move)):
            views.append(game.view(seat))
        elif views[-1].in_swap_round:  # The next turn is played with the hands after the swaps.
            views[-1] = game.view(seat)
    chances, share = list(map(_chance, views)), round(1 / len(record.rules.sides), 2)
    cost = round(sum(turn["cost"] for turn in turns), 2)
    return {
        "chances": chances,
        "share": share,
        "cost": cost,
        "luck": round(chances[-1] - share + cost, 2),
        "summary": _summary(seat in game.winners, cost, turns) if game.over and whole else None,
    }


def _chance(view: View) -> float:
    """To a whole point, and 0 or 1 only once the game is over."""
    from trio_game.bots.expert.outlook import chance_to_win  # It loads NumPy.

    chance = chance_to_win(view)
    if view.turn == view.seat and not view.in_swap_round:
        # The network allows for players who overlook a win. A review shows what was there.
        chance = max(chance, *Choice(view, Odds.of(view)).wins.values())
    return chance if view.winners else round(min(max(chance, 0.01), 0.99), 2)


def _summary(won: bool, cost: float, turns: list[JudgedTurn]) -> Phrase | None:
    mistakes = [turn for turn in turns if turn["mistake"]]
    if cost <= _LITTLE and all(turn["expert_agrees"] for turn in mistakes):
        return phrase("result_earned" if won else "result_unlucky")
    if cost < _MUCH:
        return None
    if not mistakes:
        return phrase("result_subtle")
    return phrase("result_lucky" if won else "result_costly")
