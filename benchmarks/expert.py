"""How `expert` fares, what it does differently, and how long its games last.

python benchmarks/expert.py strength [--against FILE] [--weights FILE]
python benchmarks/expert.py paired sharp
python benchmarks/expert.py habits --mode spicy
python benchmarks/expert.py length
OPENBLAS_NUM_THREADS=1 python benchmarks/expert.py exploit
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from trio_game import SETUPS, Game, Move, Rules, View
from trio_game._accelerator import accelerator
from trio_game.arena.statistics import share
from trio_game.bots import make_bot
from trio_game.bots.counter import counter_action
from trio_game.bots.expert import Expert
from trio_game.bots.expert.files import read_weights, shipped
from trio_game.bots.expert.network import THOUGHT
from trio_game.bots.expert.policy import expert_action
from trio_game.kernel import Array, compiled, new_games, on_all_cores, to_act
from trio_game.odds import Odds
from trio_game.odds.counting import workspace
from trio_game.training.folder import workers
from trio_game.training.practice import Batch, practise
from trio_game.training.rivals import EARLIER, LEARNER
from trio_game.training.run import AT_ONCE, learn, new_run
from trio_game.training.self_play import play_move, recall_swap, set_out

EXPERT, COUNTER = Expert(), make_bot("counter")
SEED = 2027
"""Training draws its seeds from all 63 bits, so it has met none of these deals."""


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


@compiled
def _play_out(
    games: Array,
    seats: Array,
    memories: Array,
    episodes: Array,
    nets: Array,
    spare: tuple[Array, Array],
) -> None:
    work, thought = spare[0][0], spare[1][0]
    for at in range(len(games)):
        game, episode = games[at], episodes[at]
        episode.networks = len(nets)
        while game.board.turn >= 0:
            seat = to_act(game)
            know, net = seats[at, seat], int(seat % game.board.sides > 0)
            if net < len(nets):
                recall_swap(memories[at, net], episode, seat)
                action = expert_action(nets[net], know, memories[at, net], work, thought)
            else:
                action = counter_action(know, work)
            play_move(game, seats[at], memories[at], episode, nets, action)


def played(rules: Rules, count: int, nets: Array, seed: int = SEED) -> Array:
    """The last boards of kernel games. The first network plays side 0, against the second if any.

    Without a second, the rivals are `counter`s. The starter is drawn at random.
    """

    def play(games: Array) -> None:
        for some in np.array_split(games, len(games) // 100 + 1):
            styles = np.zeros((len(some), len(rules.sides)), int)
            _play_out(some, *set_out(some, styles), nets, (workspace(), np.zeros(1, THOUGHT)))

    games = new_games(rules, count, 100 * seed + SETUPS.index(rules))
    on_all_cores(play, games)
    return games["board"]


def standing(rules: Rules, wins: int, games: int) -> str:
    rate, low, high = share({1: wins, 0: games - wins}, games, 1)
    figures = f"{rate:.1%} ({100 * low:.1f} to {100 * high:.1f}) | {rate * len(rules.sides):.3f}"
    return f"| {rules} | {games:,} | {1 / len(rules.sides):.1%} | {figures} |"


def strength(
    games: int, setups: list[int], weights: Path | None, against: Path | None, seed: int
) -> None:
    """One `expert`, or one team, among `counter`s or among other weights."""
    nets = read_weights(weights) if weights else shipped().weights
    if against:
        nets = np.array([nets[0], read_weights(against)[0]], nets.dtype)
    print("| setup | games | fair share | wins | times its share |\n|---|---|---|---|---|")
    for rules in (SETUPS[at] for at in setups):
        winners = played(rules, games, nets, seed)["winner"]
        print(standing(rules, int(np.sum(winners == 0)), games), flush=True)


def both_win(rival: str, seed: int) -> list[bool]:
    """Whether `expert` wins this deal among that level, and whether `counter` does."""
    accelerator.prefer("always")
    wins, other = [], make_bot(rival, seed)
    for bot in EXPERT, COUNTER:
        game = Game.deal(Rules("simple", 4), seed=SEED * 10**6 + seed)
        while (seat := game.to_act) is not None:
            game.play((other if seat else bot).choose(game.view(seat)))
        wins.append(0 in game.winners)
    return wins


def paired(rival: str, games: int) -> None:
    with ProcessPoolExecutor() as pool:
        wins = 100 * np.array(list(pool.map(partial(both_win, rival), range(games), chunksize=50)))
    for name, column in ("expert", wins[:, 0]), ("counter", wins[:, 1]), ("lead", wins @ [1, -1]):
        mean, error = column.mean(), 1.96 * column.std() / np.sqrt(games)
        print(f"{name} among {rival}: {mean:.1f} ({mean - error:.1f} to {mean + error:.1f})")


def length(games: int) -> None:
    """Tables of experts. The arena would play each deal's one game several times."""
    print("| setup | games | median turns | most |\n|---|---|---|---|")
    for rules in SETUPS:
        # A sixth as many of the slow games of six.
        count = games // 6 if rules.players == 6 else games
        turns = played(rules, count, np.repeat(shipped().weights, 2))["turns"]
        print(f"| {rules} | {count:,} | {np.median(turns):.0f} | {max(turns)} |")


def exploit(steps: int, games: int) -> None:
    """Train a learner against three frozen experts and nothing else, then match it with them."""
    rules, frozen, runs = Rules("simple", 4), shipped().weights, new_run(SEED, steps)
    run, styles = runs[0], np.tile([LEARNER, EARLIER, EARLIER, EARLIER], (32, 1))
    with workers(None, None) as play:
        while run["step"] < steps:
            nets, critic = run["net"].tobytes() + frozen.tobytes(), run["critic"].tobytes()
            seeds = np.random.default_rng([SEED, run["step"]]).integers(2**63, size=AT_ONCE)
            batches = [Batch(rules, styles, int(seed), nets, critic) for seed in seeds]
            learn(run, list(play(practise, batches)))
    print(f"After {run['games']:,} games of practice:")
    winners = played(rules, games, np.array([run["average"], frozen[0]], frozen.dtype))["winner"]
    print(standing(rules, int(np.sum(winners == 0)), games))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="what", required=True)
    of_habits = commands.add_parser("habits")
    of_habits.add_argument("--mode", choices=["simple", "spicy"], default="simple")
    of_habits.add_argument("--games", type=int, default=500)
    commands.add_parser("length").add_argument("--games", type=int, default=300)
    of_strength = commands.add_parser("strength")
    of_strength.add_argument("--games", type=int, default=4000)
    of_strength.add_argument(
        "--setups", type=int, nargs="+", default=range(len(SETUPS)), help="indexes into SETUPS"
    )
    of_strength.add_argument("--weights", type=Path, help="in place of the shipped ones")
    of_strength.add_argument("--against", type=Path, help="weights in place of `counter`")
    of_strength.add_argument("--seed", type=int, default=SEED)
    of_paired = commands.add_parser("paired")
    of_paired.add_argument("rival", choices=["sharp", "casual"])
    of_paired.add_argument("--games", type=int, default=4000)
    of_exploit = commands.add_parser("exploit")
    of_exploit.add_argument("--steps", type=int, default=12_800)
    of_exploit.add_argument("--games", type=int, default=20_000)
    options = vars(parser.parse_args())
    jobs: dict[str, Callable[..., None]] = {
        job.__name__: job for job in (strength, paired, habits, length, exploit)
    }
    jobs[options.pop("what")](**options)
