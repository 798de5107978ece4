"""Rotations, seeds and totals."""

import json
import math
import pickle
import random
from collections import Counter

import pytest

from tests.support import house_rules
from trio_game import Game, Record, TrioError
from trio_game.arena import Match, run_match
from trio_game.arena.playing import play_deals
from trio_game.arena.records import saving
from trio_game.arena.statistics import mean, share


@pytest.mark.parametrize("teams", [False, True])
def test_each_deal_is_played_from_every_seat_and_the_totals_fit_the_records(teams, tmp_path):
    names = ["sharp", "casual", "novice"]
    result = run_match(Match(names, "picante", teams, games=10, seed=4), records=tmp_path)
    records = [Record.load(file) for file in sorted(tmp_path.iterdir())]
    assert result.games == len(records) == 12
    assert len({record.hands for record in records}) == 4
    for at in range(0, 12, 3):
        rotation = records[at : at + 3]
        assert len({(record.hands, record.table, record.first) for record in rotation}) == 1
        assert {record.names.index("sharp") for record in rotation} == {0, 1, 2}
        assert all(record.names[3:] == record.names[:3] * teams for record in rotation)
    games = [Game.from_record(record) for record in records]
    wins = Counter(
        record.names[game.winners[0]] for record, game in zip(records, games, strict=True)
    )
    assert [(bot.name, bot.win_rate) for bot in result.bots] == [(n, wins[n] / 12) for n in names]
    assert result.by_place[0].rate == sum(game.first in game.winners for game in games) / 12
    assert result.won_by["sevens"].rate == sum(game.won_by == "sevens" for game in games) / 12
    assert result.lengths == Counter(game.view(None).memory.turn - 1 for game in games)
    taken = Counter(number for game in games for number in sum(game.trios, ()))
    assert taken == Counter({number: sum(at.values()) for number, at in result.claims.items()})


def test_a_game_at_the_cap_is_nobodys(tmp_path):
    result = run_match(Match(["random"] * 4, games=4, seed=1, max_turns=3), records=tmp_path)
    assert (result.unfinished, [bot.wins for bot in result.bots]) == (4, [0] * 4)
    assert Game.from_record(Record.load(tmp_path / "game-1.json")).view(None).memory.turn == 4
    with pytest.raises(TrioError, match="another match's records"):
        run_match(result.match, records=tmp_path)


def test_one_file_has_the_folders_games_with_their_endings(tmp_path):
    match = Match(["sharp", "novice"], teams=True, games=8, seed=2, max_turns=10)
    run_match(match, records=tmp_path / "folder")
    run_match(match, records=(file := tmp_path / "new" / "games.jsonl"))
    lines = [json.loads(line) for line in file.read_text().splitlines()]
    for line, saved in zip(lines, sorted((tmp_path / "folder").iterdir()), strict=True):
        game = Game.from_record(record := Record.load(saved))
        assert line == record.to_dict() | {"winners": list(game.winners), "won_by": game.won_by}
    assert {len(line["winners"]) for line in lines} == {0, 2}
    with pytest.raises(TrioError, match="name a new file"):
        run_match(match, records=file)
    assert file.read_text().count("\n") == 8


def test_the_file_is_in_order_and_keeps_deals_that_came_early(tmp_path):
    match = Match(["random"] * 3, seed=1, max_turns=1)
    deals = list(play_deals(match, range(4), True))
    with saving(tmp_path / "games.jsonl", match) as save:
        for at in 1, 3, 0:
            save(deals[at])
        assert (tmp_path / "games.jsonl").read_text().count("\n") == 6
    saved = [*map(Record.from_json, (tmp_path / "games.jsonl").read_text().splitlines())]
    assert saved == [game.record for at in (0, 1, 3) for game in deals[at]]


@pytest.mark.parametrize("rules", house_rules(6), ids=str)
def test_house_rules_are_played_and_every_win_has_its_way(rules):
    bots, keywords = ["sharp"] * len(rules.sides), rules.house_rules
    result = run_match(Match(bots, rules.mode, rules.teams, games=2, seed=1, **keywords))
    assert result.match.rules == rules
    assert sum(way.rate for way in result.won_by.values()) == pytest.approx(1)
    assert ("sevens" in result.won_by) == (rules.highest >= 7)
    assert str(rules) in result.to_html()


def test_a_result_prints_its_figures():
    result = run_match(Match(["sharp", "novice"], "nana", games=10, seed=1))
    sharp, turns = result.bots[0], result.to_dict()["mean_turns"]
    assert turns["mean"] == sum(length * games for length, games in result.lengths.items()) / 10
    assert repr(result).startswith(f"<Result of 10 games: sharp {sharp.win_rate:.1%}, novice ")
    for text in str(result), result._repr_html_():
        assert f"{sharp.low:.1%} to {sharp.high:.1%}" in text
        assert f"({turns['low']:.1f} to {turns['high']:.1f})" in text
    assert "<style" not in result._repr_html_()


@pytest.mark.parametrize("deals", [4, 40])
def test_a_means_interval_allows_for_what_a_deals_games_share(deals):
    rng = random.Random(0)
    totals = ([(3 * round(rng.gauss(15, 3)), 3) for _ in range(deals)] for _ in range(600))
    found = [mean(Counter(one)) for one in totals]
    assert 0.92 < sum(one["low"] <= 15 <= one["high"] for one in found) / 600 < 0.98


def test_one_seed_gives_one_result_whatever_the_jobs():
    match = Match(["casual", "sharp"], "nana", games=14, seed=9)
    assert run_match(match).to_dict() == run_match(match, jobs=3).to_dict()


def test_each_level_beats_the_one_below():
    for pair in ["novice", "random"], ["casual", "novice"], ["sharp", "casual"]:
        better, worse = run_match(Match(pair, "nana", games=50, seed=1)).bots
        assert better.low > worse.high


def test_what_is_kept_does_not_grow_with_the_games():
    sizes = []
    match = Match(["random"] * 2, "nana", games=1000, seed=1, max_turns=2)
    run_match(match, progress=lambda result: sizes.append(len(pickle.dumps(result))))
    assert sizes[-1] < sizes[10] + 20


@pytest.mark.parametrize(("rate", "tied"), [(0.25, 0), (0.25, 1), (0.5, 0.5), (0.03, 0)])
@pytest.mark.parametrize("deals", [5, 100])
def test_the_interval_covers_the_truth_however_the_games_of_a_deal_are_tied(rate, tied, deals):
    rng = random.Random(0)

    def wins():
        if rng.random() < tied:
            return 4 * (rng.random() < rate)
        return sum(rng.random() < rate for _ in range(4))

    found = [share(Counter(wins() for _ in range(deals)), deals, 4) for _ in range(400)]
    assert sum(one.low <= rate <= one.high for one in found) >= 0.93 * 400


def test_the_interval_is_as_narrow_as_the_deals_allow():
    independent = 2 * 1.96 * math.sqrt(0.25 / 2000)
    for hits, ratio in ({0: 250, 1: 500, 2: 250}, 1), ({0: 500, 2: 500}, 2**0.5), ({1: 1000}, 0.06):
        _, low, high = share(hits, 1000, 2)
        assert (high - low) / independent == pytest.approx(ratio, abs=0.01)


def test_a_seed_of_none_is_drawn_and_a_count_must_be_whole():
    one, other = (Match(iter(["sharp"] * 3), seed=None) for _ in range(2))
    assert one.bots == ("sharp",) * 3
    assert type(one.seed) is int
    assert one.seed != other.seed
    for field in "games", "seed", "max_turns":
        with pytest.raises(TrioError, match=f"{field} must be a whole number, not 1.5"):
            Match(["sharp"] * 3, **{field: 1.5})
