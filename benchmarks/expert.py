"""How `expert` fares against `counter`, what it does differently, and how long its games last.

python benchmarks/expert.py strength
python benchmarks/expert.py habits --mode spicy
python benchmarks/expert.py length
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from importlib.resources import files

import numpy as np

from trio_game import SETUPS, Game, Move, Rules, View
from trio_game.arena.statistics import share
from trio_game.bots import make_bot
from trio_game.bots.expert import Expert
from trio_game.kernel import KEEP, Array
from trio_game.odds import Odds
from trio_game.training.critic import COUNTER as AS_COUNTER
from trio_game.training.critic import CRITIC, EARLIER
from trio_game.training.self_play import new_rollout, play_games

EXPERT, COUNTER = Expert(), make_bot("counter")
NETS = np.repeat(np.load(str(files("trio_game.bots.expert") / "weights.npy")), 2)
ROLLOUT = new_rollout()


def kind_of(view: View, move: Move) -> str:
    place = view.place_of(move)
    if place in view.memory.seen:
        return "a public card"
    if place.seat is None:
        return "an unseen table card"
    return "its own hidden card" if place.seat == view.seat else "a rival's unseen card"


def habits_of(view: View, odds: Odds, move: Move) -> Iterator[tuple[str, bool]]:
    """The habits that this position tests, and whether the move shows each."""
    kinds = "a public card", "an unseen table card", "its own hidden card", "a rival's unseen card"
    best, chance, kind = max(odds.finish.values()), odds.finish[move], kind_of(view, move)
    if best == 0:
        yield from ((f"hopeless turn: shows {one}", kind == one) for one in kinds)
    elif view.face_up:
        if best < 1 / 3:
            yield "mid-turn, under 1 in 3: gives up", chance == 0
    elif best == 1:
        yield "opening, with a sure trio: leaves it", chance < 1
    else:
        yield "opening: not the best chance of a trio", chance < best * 0.999
        yield from ((f"opening: {one}", kind == one) for one in kinds)
    if kind == kinds[-1]:
        owner = view.place_of(move).seat or 0
        ahead = (owner - (view.seat or 0)) % view.rules.players
        yield "asking a rival: the next player", ahead == 1
        yield "asking a rival: the previous player", ahead == view.rules.players - 1


def habits(mode: str, games: int) -> None:
    """Both bots answer the same positions: those of one `expert` among three `counter`s."""
    seen: dict[str, list[list[bool]]] = defaultdict(lambda: [[], []])
    for seed in range(games):
        game = Game.deal(Rules(mode, 4), seed=seed)
        while (seat := game.to_act) is not None:
            view = game.view(seat)
            move = COUNTER.choose(view)
            if seat == 0:
                odds, moves = Odds.of(view), (EXPERT.choose(view), move)
                for column, move in reversed(list(enumerate(moves))):
                    for habit, shown in habits_of(view, odds, move):
                        seen[habit][column].append(shown)
            game.play(move)
    print("| habit | positions | `expert` | `counter` |\n|---|---|---|---|")
    for habit, columns in sorted(seen.items()):
        shares = " | ".join(f"{sum(column) / max(len(column), 1):.0%}" for column in columns)
        print(f"| {habit} | {len(columns[0]):,} | {shares} |")


def played(rules: Rules, rivals: int, batch: int) -> tuple[Array, Array]:
    """The moves and winners of ten kernel games, with the shipped weights playing for side 0."""
    styles = np.full((10, len(rules.sides)), rivals)
    styles[:, 0] = EARLIER
    seed = 1000 * batch + SETUPS.index(rules)
    rollout, winners = play_games(rules, styles, NETS, np.zeros(1, CRITIC), seed, ROLLOUT)
    assert len(winners) == len(styles), "a game overran the rollout"
    return rollout.steps, winners


def standing(rules: Rules, wins: int, games: int) -> str:
    rate, low, high = share({1: wins, 0: games - wins}, games, 1)
    figures = f"{rate:.1%} ({100 * low:.1f} to {100 * high:.1f}) | {rate * len(rules.sides):.2f}"
    return f"| {rules} | {games:,} | {1 / len(rules.sides):.1%} | {figures} |"


def strength(games: int, players: int | None) -> None:
    """One `expert`, or one team, among `counter`s: in the kernel, for speed."""
    print("| setup | games | fair share | wins | times its share |\n|---|---|---|---|---|")
    for rules in (rules for rules in SETUPS if players in (None, rules.players)):
        winners = np.concatenate([played(rules, AS_COUNTER, at)[1] for at in range(games // 10)])
        print(standing(rules, int(np.sum(winners == 0)), len(winners)), flush=True)


def length(games: int) -> None:
    """Tables of experts. The arena would play each deal's one game several times."""
    print("| setup | games | median turns | most | over 100 |\n|---|---|---|---|---|")
    for rules in SETUPS:
        turns = []
        # A sixth as many of the slow games of six.
        for batch in range(games // (60 if rules.players == 6 else 10)):
            steps, winners = played(rules, EARLIER, batch)
            for game in range(len(winners)):
                seats = steps["turn"][(steps["game"] == game) & (steps["action"] < KEEP)]
                turns.append(1 + np.count_nonzero(np.diff(seats)))
        figures = f"{np.median(turns):.0f} | {max(turns)} | {sum(n > 100 for n in turns)}"
        print(f"| {rules} | {len(turns):,} | {figures} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="what", required=True)
    of_habits = commands.add_parser("habits")
    of_habits.add_argument("--mode", choices=["simple", "spicy"], default="simple")
    of_habits.add_argument("--games", type=int, default=500)
    commands.add_parser("length").add_argument("--games", type=int, default=300)
    of_strength = commands.add_parser("strength")
    of_strength.add_argument("--games", type=int, default=2000)
    of_strength.add_argument("--players", type=int, help="only the setups for this many")
    options = vars(parser.parse_args())
    jobs: dict[str, Callable[..., None]] = {job.__name__: job for job in (strength, habits, length)}
    jobs[options.pop("what")](**options)
