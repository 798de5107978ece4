"""How fast a rating settles, whether its chances come true, and where the bots stand.

python benchmarks/ratings.py [players|anchors|libraries] [--games 600] [--keep FOLDER]

`--games` is for each setup. Playing them takes minutes, so `--keep` saves them for the next run.
`libraries` needs openskill and trueskill, which the project does not install.
"""

import argparse
import json
import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from trio_game._accelerator import accelerator
from trio_game.arena import Match, likelihood, run_match
from trio_game.arena.likelihood import Array
from trio_game.arena.statistics import Z
from trio_game.bots import LEVELS, make_bot
from trio_game.bots.scale import ELO, PINNED
from trio_game.rules import SETUPS, Game, Rules
from trio_game.service.club.bayes import (
    ANCHORS,
    START,
    Rating,
    chances,
    is_settled,
    nearest_level,
    updated,
)

PIN = ANCHORS[PINNED]
MARKS = (5, 10, 20, 50, 100, 200)
BANDS = np.array([0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1])

Update = Callable[[Rules, Sequence[Rating], int], list[Rating]]
Forecast = Callable[[Rules, Sequence[Rating]], list[float]]


class Played(NamedTuple):
    rules: Rules
    levels: list[str]
    winner: int


def line_up(rng: random.Random, size: int) -> list[str]:
    """Half of the tables are any mixture, and half are one player among bots of one level."""
    levels = rng.choices(LEVELS, k=size)
    if rng.random() < 0.5:
        levels[2:] = [levels[1]] * (size - 2)
        rng.shuffle(levels)
    return levels


def arena_games(rules: Rules, games: int) -> Iterator[Played]:
    """The games that the anchors are fitted to: one rotation for each line-up."""
    rng, sides = random.Random(f"anchors {rules}"), len(rules.sides)
    for _ in range(games // sides):
        while len(set(bots := line_up(rng, sides))) == 1:
            pass
        result = run_match(Match(bots, rules.mode, rules.teams, sides, rng.getrandbits(48)))
        levels = [bots[rules.team_of(seat)] for seat in range(rules.players)]
        for side, standing in enumerate(result.bots):
            yield from [Played(rules, levels, side)] * standing.wins


def fresh_games(rules: Rules, games: int) -> Iterator[Played]:
    """Games to test on. The arena would repeat each deal, and never pair unlike partners."""
    accelerator.prefer("always")
    rng = random.Random(f"players {rules}")
    for _ in range(games):
        levels = line_up(rng, rules.players)
        bots = [make_bot(level, rng.getrandbits(32)) for level in levels]
        game = Game.deal(rules, seed=rng.getrandbits(48))
        while (seat := game.to_act) is not None:
            game.play(bots[seat].choose(game.view(seat)))
        yield Played(rules, levels, game.winners[0])


def collect(
    play: Callable[[Rules, int], Iterator[Played]], games: int, keep: Path | None
) -> list[Played]:
    file = keep / f"{play.__name__}-{games}.json" if keep else None
    if file and file.exists():
        return [Played(Rules(**rules), *rest) for rules, *rest in json.loads(file.read_text())]
    played = [game for rules in SETUPS for game in play(rules, games)]
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps([(rules.to_dict(), *rest) for rules, *rest in played]))
    return played


def fit(
    games: Sequence[Played], strength: Callable[[Played, Array], Array], start: Sequence[float]
) -> tuple[Array, Array]:
    """The likeliest parameters, with 95% margins that take games as independent.

    `strength` gives each side's rating from the parameters, and is linear in each of them.
    """
    sides = np.array([len(game.rules.sides) for game in games])
    seated = np.arange(sides.max()) < sides[:, None]
    wins = np.eye(sides.max())[[game.rules.team_of(game.winner) for game in games]]

    def log_odds(values: Array) -> Array:
        found = np.zeros(seated.shape)
        found[seated] = np.concatenate([strength(game, values) for game in games])
        return ELO * found

    values, information, _ = likelihood.fit(log_odds, wins, seated, start)
    return values, Z * np.diag(np.linalg.inv(information)) ** 0.5


def side_means(game: Played, ratings: dict[str, float]) -> Array:
    sides = game.rules.sides
    return np.array(
        [sum(ratings[game.levels[seat]] for seat in side) / len(side) for side in sides]
    )


def anchors(games: Sequence[Played]) -> None:
    free = [level for level in LEVELS if level != PINNED]

    def strength(game: Played, values: Array) -> Array:
        means = side_means(game, {PINNED: PIN, **dict(zip(free, values, strict=False))})
        return means * (values[-1] if len(means) == 2 else 1)

    values, margins = fit(games, strength, [*(ANCHORS[level] for level in free), 1])
    print(f"{len(games):,} arena games, with {PINNED} at {PIN}")
    for name, value, margin in zip([*free, "two sides"], values, margins, strict=True):
        print(f"{name:12}{value:8.2f} ± {margin:.2f}")
    print("\nThe slope that each setup would choose, given ANCHORS")
    for rules in SETUPS:
        own = [game for game in games if game.rules == rules]
        [slope], [margin] = fit(own, lambda game, slope: slope * side_means(game, ANCHORS), [1])
        print(f"{rules!s:30}{slope:5.2f} ± {margin:.2f}")
    print("\nEach level's rating among bots of one other level, without teams")
    print(" " * 8 + "".join(f"{level:>12}" for level in LEVELS))
    for level in LEVELS:
        print(f"{level:8}" + "".join(f"{among(games, level, rival):>12}" for rival in LEVELS))


def among(games: Sequence[Played], level: str, rival: str) -> str:
    own = [game for game in games if not game.rules.teams and set(game.levels) == {level, rival}]
    own = [game for game in own if game.levels.count(level) == 1]
    if level == rival or len({game.levels[game.winner] for game in own}) < 2:
        return "-"
    [mean], [margin] = fit(
        own, lambda game, mean: side_means(game, {**ANCHORS, level: mean[0]}), [ANCHORS[level]]
    )
    return f"{mean:.0f} ± {margin:.0f}"


class Trial:
    """Simulated newcomers: each one's ratings game by game, and the chances they were given."""

    def __init__(self, update: Update = updated, forecast: Forecast | None = chances) -> None:
        self.update, self.forecast = update, forecast
        self.careers: list[tuple[str, list[Rating]]] = []
        self.forecasts: list[tuple[float, bool]] = []

    def join(self, level: str) -> list[Rating]:
        self.careers.append((level, career := [START]))
        return career

    def play(self, game: Played, people: dict[int, list[Rating]]) -> None:
        rules = game.rules
        before = [
            people[seat][-1] if seat in people else Rating(ANCHORS[level], 0)
            for seat, level in enumerate(game.levels)
        ]
        said = self.forecast(rules, before) if self.forecast else None
        after = self.update(rules, before, game.winner)
        for seat, career in people.items():
            career.append(after[seat])
            if said:
                self.forecasts.append((said[rules.team_of(seat)], game.winner in rules.side(seat)))

    def errors(self, games: int) -> tuple[Array, Array]:
        """After that many games, each mean less its bot's anchor, and each deviation."""
        rows = [(c[games].mean - ANCHORS[level], c[games].deviation) for level, c in self.careers]
        errors, deviations = np.array(rows).T
        return errors, deviations

    def calibration(self) -> Iterator[tuple[int, float, float, int]]:
        """Each band of chances, with its mean forecast, its share of wins and its size."""
        said, won = np.array(self.forecasts).reshape(-1, 2).T
        bands = np.digitize(said, BANDS[1:-1])
        for band in np.unique(bands):
            here = bands == band
            yield band, said[here].mean(), won[here].mean(), here.sum()


def alone(
    games: Sequence[Played], update: Update = updated, forecast: Forecast | None = chances
) -> Trial:
    """Each newcomer is one level of bot, unrated, among anchored bots. No seat is used twice."""
    trial, rng, length = Trial(update, forecast), random.Random(1), MARKS[-1]
    for level in LEVELS:
        seats = [(game, at) for game in games for at, one in enumerate(game.levels) if one == level]
        rng.shuffle(seats)
        for first in range(0, len(seats) - length + 1, length):
            career = trial.join(level)
            for game, seat in seats[first : first + length]:
                trial.play(game, {seat: career})
    return trial


def club(games: Sequence[Played]) -> Trial:
    """All start unrated together and play each other, with a bot in one seat in four."""
    trial, rng = Trial(), random.Random(1)
    each = max(6, sum(len(game.levels) for game in games) // (2 * MARKS[-1] * len(LEVELS)))
    members = {level: [trial.join(level) for _ in range(each)] for level in LEVELS}
    for game in rng.sample(games, len(games)):
        free = {level: rng.sample(careers, 6) for level, careers in members.items()}
        people = {at: free[one].pop() for at, one in enumerate(game.levels) if rng.random() < 0.75}
        trial.play(game, people)
    trial.careers = [(level, career) for level, career in trial.careers if len(career) > MARKS[-1]]
    return trial


def rms(errors: Array) -> float:
    return math.sqrt(np.mean(errors**2))


def report(title: str, trial: Trial) -> None:
    if not trial.careers:
        raise SystemExit(f"nobody reached {MARKS[-1]} games: play more")
    print(f"\n{title}: {len(trial.careers)} newcomers")
    for levels in LEVELS, *((level,) for level in LEVELS):
        needed = [
            next((games for games, rating in enumerate(career) if is_settled(rating)), len(career))
            for level, career in trial.careers
            if level in levels
        ]
        median, most = np.percentile(needed, [50, 90])
        name = "all" if levels == LEVELS else levels[0]
        print(f"{name:8} settled after {median:3.0f} games (median), 90% after {most:3.0f}")
    print("games  rms error  bias  deviation  in 95% interval  nearest level right")
    for games in MARKS:
        errors, deviations = trial.errors(games)
        right = np.mean([nearest_level(c[games].mean) == level for level, c in trial.careers])
        print(
            f"{games:5}{rms(errors):11.0f}{errors.mean():6.0f}{deviations.mean():11.0f}"
            f"{np.mean(abs(errors) < 1.96 * deviations):17.0%}{right:21.0%}"
        )
    for band, said, won, count in trial.calibration():
        low, high = BANDS[band : band + 2]
        print(f"{low:4.0%} to {high:4.0%}: said {said:5.1%}, won {won:5.1%} of {count:,}")


def players(games: Sequence[Played]) -> None:
    print(f"{len(games):,} games that the anchors were not fitted to")
    report("Alone among bots", alone(games))
    report("In a club", club(games))
    rules, began = Rules("simple", 6), time.process_time()
    for _ in range(1000):
        updated(rules, [START] * 6, 0)
    print(f"\nAn update of six seats takes {time.process_time() - began:.2f} ms")


def by_library(
    make: Any, rate: Any, rules: Rules, ratings: Sequence[Rating], winner: int
) -> list[Rating]:
    """`updated` as a library does it. TrueSkill refuses a deviation of 0."""
    sides = [
        [make(ratings[at].mean, ratings[at].deviation or 1e-3) for at in side]
        for side in rules.sides
    ]
    after = rate(sides, ranks=[int(winner not in side) for side in rules.sides])
    rated = [after[rules.team_of(at)][rules.side(at).index(at)] for at in range(rules.players)]
    return [Rating(one.mu, one.sigma) for one in rated]


def library_chances(model: Any, rules: Rules, ratings: Sequence[Rating]) -> list[float]:
    return list(
        model.predict_win([[model.rating(*ratings[at]) for at in side] for side in rules.sides])
    )


def libraries(games: Sequence[Played]) -> None:
    """Each library on this scale, with the settings that suit it best on these very games."""
    openskill, trueskill = import_module("openskill.models"), import_module("trueskill")
    rivals: dict[str, list[tuple[Update, Forecast | None]]] = {"bayes.py": [(updated, chances)]}
    for beta in 60, 90, 125, 175, 250:
        model = trueskill.TrueSkill(beta=beta, tau=6)
        update = partial(by_library, model.create_rating, model.rate)
        rivals.setdefault("TrueSkill", []).append((update, None))
        # By default, OpenSkill damps the narrowing of a deviation.
        for damping in {}, {"gamma": lambda *_: 1}:
            model = openskill.PlackettLuce(beta=beta, tau=6, **damping)
            update = partial(by_library, model.rating, model.rate)
            rivals.setdefault("OpenSkill", []).append((update, partial(library_chances, model)))
    print("Worst gaps in points; rms error and coverage after 200 games; mean gap in calibration")
    print(f"{'':10}equal losers  seat order  partners  bot moves  error  in 95% interval  gap")
    for name, settings in rivals.items():
        trials = [(alone(games[::2], *setting), setting[0]) for setting in settings]
        trial, best = min(trials, key=lambda pair: rms(pair[0].errors(MARKS[-1])[0]))
        errors, deviations = trial.errors(MARKS[-1])
        unequal, order, partners, moved = np.max([faults(best, rules) for rules in SETUPS], axis=0)
        gaps = [abs(said - won) * count for _, said, won, count in trial.calibration()]
        print(
            f"{name:10}{unequal:12.1f}{order:12.1f}{partners:10.1f}{moved:11.1f}"
            f"{rms(errors):7.0f}{np.mean(abs(errors) < 1.96 * deviations):17.0%}",
            f"{sum(gaps) / len(trial.forecasts):.1%}" if gaps else "   -",
        )


def faults(update: Update, rules: Rules) -> tuple[float, float, float, float]:
    """The gaps between equal losers, seat orders and equal partners, and how far a bot moves."""
    equal = [rating.mean for rating in update(rules, [START] * rules.players, 0)]
    losers = [mean for seat, mean in enumerate(equal) if seat not in rules.side(0)]
    mixed = [Rating(1200 + 70 * seat, 250 - 30 * seat) for seat in range(rules.players)]
    forward, backward = update(rules, mixed, 0), update(rules, mixed[::-1], rules.players - 1)
    bots = update(rules, [Rating(PIN, 0)] * (rules.players - 1) + [START], 0)[:-1]
    return (
        max(losers) - min(losers),
        max(abs(a.mean - b.mean) for a, b in zip(forward, backward[::-1], strict=True)),
        max(abs(equal[side[0]] - equal[side[-1]]) for side in rules.sides),
        max(abs(bot.mean - PIN) for bot in bots),
    )


def main() -> None:
    commands = {command.__name__: command for command in (players, anchors, libraries)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", choices=commands, default="players")
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    play = arena_games if options.command == "anchors" else fresh_games
    commands[options.command](collect(play, options.games, options.keep))


if __name__ == "__main__":
    main()
