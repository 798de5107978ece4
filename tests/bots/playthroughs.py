"""Games of one bot in every seat, as text: the deal, then a turn or a swap round a line.

After a change that is meant to move a bot: `python -m tests.bots.playthroughs BOT`.
"""

import sys
from pathlib import Path

from trio_game import SETUPS, Game, Miss, Reveal, Swap, Trio, Win
from trio_game.bots import make_bot

PINNED = Path(__file__).with_name("pinned")
SEEDS = {"sharp": range(3), "counter": range(3), "expert": range(1)}


def played(bot, rules, seed):
    game = Game.deal(rules, seed=seed)
    while not game.over:
        game.play(bot.choose(game.view(game.to_act)))
    return game


def playthrough(finished, seed):
    game = Game.from_record(finished.record(), upto=0)
    lines = [f"{game.rules}, seed {seed}"]
    lines += [f"hand {seat}: {spaced(hand)}" for seat, hand in enumerate(game.hands)]
    lines += [f"table: {spaced(game.table)}"] if game.table else []
    moves = []
    for move in finished.moves:
        events = game.play(move)
        shown = [event.value for event in events if isinstance(event, Reveal)]
        moves.append(f"{move} = {shown[0]}" if shown else str(move))
        if len(events) > len(shown):
            who = f"seat {events[0].seat}" if shown else "swaps"
            lines.append(f"{who}: {', '.join(moves)} -> {', '.join(outcome(events)) or 'none'}")
            moves = []
    return "\n".join(lines)


def outcome(events):
    for event in events:
        match event:
            case Miss() | Trio():
                yield event.type
            case Swap(seats):
                yield f"seats {spaced(seats)} swap"
            case Win(seats, by):
                yield f"won by {spaced(seats)} ({by})"


def spaced(numbers):
    return " ".join(map(str, numbers))


def games_of(name, rules):
    return {seed: played(make_bot(name, seed), rules, seed) for seed in SEEDS[name]}


def told(games):
    return "\n\n".join(playthrough(game, seed) for seed, game in games.items())


def pinned(name, rules):
    games = (PINNED / f"{name}.txt").read_text(encoding="utf-8").strip().split("\n\n")
    return "\n\n".join(game for game in games if game.startswith(f"{rules}, seed "))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        text = "\n\n".join(told(games_of(name, rules)) for rules in SETUPS)
        (PINNED / f"{name}.txt").write_text(text + "\n", encoding="utf-8")
