"""A league's tables, ratings and intervals."""

import json
import math
import pickle
from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest

from benchmarks.league import LADDER, TIES, judged, rated, simulate
from tests.arena import entrants
from trio_game import Game, Record, TrioError
from trio_game.arena import League, LeagueResult, Match, run_league, run_match
from trio_game.arena.rating import deal_of, rate
from trio_game.bots import make_bot
from trio_game.service.club import bayes


def league_of(count, players, **keywords):
    return League(["sharp"] * count, "nana", players=players, seed=1, **keywords)


@pytest.mark.parametrize(("count", "players"), [(2, 2), (2, 5), (3, 4), (4, 4), (6, 2), (12, 4)])
def test_every_round_seats_all_alike_and_a_cycle_mixes_them(count, players):
    league = league_of(count, players)
    tables = [league.table(deal) for deal in range(count * (count - 1))]
    assert all(len(set(table)) == min(count, players) for table in tables)
    for start in range(0, len(tables), count):
        assert Counter(sum(tables[start : start + count], ())) == dict.fromkeys(
            range(count), players
        )
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert len({met[pair] for pair in combinations(range(count), 2)}) == 1
    follows = {(table[at - 1], table[at]) for table in tables for at in range(players)}
    assert follows >= set(permutations(range(count), 2))


@pytest.mark.parametrize(("count", "players"), [(4, 2), (6, 2), (9, 3), (12, 2)])
def test_the_shortest_league_links_every_bot_to_the_rest(count, players):
    league, linked = league_of(count, players, games=1), {0}
    for deal in [*range(league.deals)] * count:
        if linked & set(league.table(deal)):
            linked.update(league.table(deal))
    assert len(linked) == count


@pytest.mark.parametrize("keywords", [{}, {"teams": True, "players": 6}])
def test_the_totals_fit_the_records(keywords, tmp_path):
    names, file = ["novice", "sharp", "casual", "random"], tmp_path / "games.jsonl"
    result = run_league(League(names, games=13, seed=1, **keywords), records=file)
    records = [Record.from_json(line) for line in file.read_text().splitlines()]
    assert len(records) == result.games == 24
    assert len({record.hands for record in records}) == 8
    ends = [Game.from_record(record) for record in records]
    wins = Counter(one.names[end.winners[0]] for one, end in zip(records, ends, strict=True))
    assert [(bot.name, bot.games, bot.wins) for bot in result.bots] == [
        (name, sum(name in record.names for record in records), wins[name]) for name in names
    ]
    assert result.by_place[0].rate == sum(end.first in end.winners for end in ends) / 24
    assert max(result.bots, key=lambda bot: bot.rating).name == "sharp"


def test_one_seed_gives_one_result_and_one_file_whatever_the_jobs(tmp_path):
    league = League(["casual", "sharp", make_bot("novice"), "sharp"], games=24, seed=9)
    one, two = (run_league(league, jobs=n, records=tmp_path / f"{n}.jsonl") for n in (1, 2))
    assert one.to_dict() == two.to_dict()
    assert (tmp_path / "1.jsonl").read_text() == (tmp_path / "2.jsonl").read_text()


def test_a_bot_in_two_seats_never_sees_one_deal_twice(tmp_path, monkeypatch):
    monkeypatch.setenv("SPY_LOG", str(tmp_path / "log"))
    result = run_league(League([f"{entrants.__file__}:Spy", "sharp"], games=6, seed=1, max_turns=3))
    assert [bot.games for bot in result.bots] == [6, 6]
    notes = map(json.loads, (tmp_path / "log").read_text().splitlines())
    games = {(pid, tuple(hand), seed) for pid, _, seed, hand in notes}
    assert len(games) == len({game[:2] for game in games}) == 9


@pytest.mark.parametrize(
    ("bots", "anchors", "mean", "said"),
    [
        (["novice", "sharp", "casual"], [1], 1500, "sharp stands at 1500"),
        (["sharp", "novice", "sharp"], [0, 2], 1500, "sharp and sharp average 1500"),
        (["casual", "random", "novice"], [0, 2], 1192.5, "casual and novice average 1192"),
        ({"old": "casual", "sharp": make_bot("sharp")}, [0], 1325, "casual stands at 1325"),
        ([make_bot("sharp"), make_bot("novice"), "random"], [], 1500, "Add sharp"),
    ],
)
def test_the_scale_is_pinned_by_sharp_or_the_other_levels_or_the_mean(bots, anchors, mean, said):
    result = run_league(League(bots, games=9, seed=1))
    pinned = [bot.rating for at, bot in enumerate(result.bots) if at in anchors or not anchors]
    assert (result.anchors, np.mean(pinned)) == (anchors, pytest.approx(mean, abs=0.1))
    assert said in str(result)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_the_ratings_are_those_that_give_the_clubs_chances(players):
    league = league_of(5, players, games=1)
    deals = Counter()
    for table in combinations(range(5), players):
        chances = bayes.chances(league.rules, [bayes.Rating(LADDER[bot], 0) for bot in table])
        for bot, chance in zip(table, chances, strict=True):
            deals[deal_of(table, [bot], [])] = round(10**6 * chance)
    assert [one[0] for one in rate(deals, 5, players, {0: 1500})] == pytest.approx(LADDER, abs=0.3)


@pytest.mark.parametrize("tie", TIES)
def test_the_intervals_cover_the_truth_however_the_games_of_a_deal_are_tied(tie):
    league, rng = league_of(5, 3, games=300), np.random.default_rng(0)
    found = [rated(league, [*simulate(league, LADDER, TIES[tie], rng)]) for _ in range(120)]
    assert 0.91 < judged(found, LADDER[1:])[0] < 0.985


@pytest.mark.parametrize("deals", [1, 100, 10**7])
@pytest.mark.parametrize("pin", [0, 1])
def test_a_bot_that_always_or_never_wins_has_a_finite_rating(deals, pin):
    best, *rest = rate({deal_of(range(3), [0] * 3, []): deals}, 3, 3, {pin: 1500})
    assert all(map(math.isfinite, sum(rest, best)))
    assert best[0] > rest[0][0] == rest[1][0]
    assert (best[1] > rest[0][2]) == (deals > 1)


def test_a_forfeit_is_a_loss_and_leaves_the_rivals_order_alone():
    played = {deal_of(range(3), [0, 0, 1], []): 100, deal_of(range(3), [0, 2, 2], []): 50}
    failing = played | {deal_of(range(3), [], [2] * 3): 100}
    fair, after = (rate(deals, 3, 3, {0: 1500}) for deals in (played, failing))
    assert after[2][2] < fair[2][1]
    assert after[1] == pytest.approx(fair[1], abs=2)
    result = run_league(League(["sharp", entrants.Crash], games=60, seed=1))
    assert (result.bots[1].forfeits, result.bots[1].high < 1500) == (60, True)


def test_with_no_finished_game_nothing_is_claimed():
    league = League(["random", "sharp", "random"], games=9, seed=1, max_turns=1)
    for result in LeagueResult(league), run_league(League(["random"] * 2, games=6, max_turns=1)):
        assert (result.bots[0].rating, result.bots[0].high > 2500) == (1500, True)
        assert "nan" not in str(result) + result.to_html() + result._repr_html_()


def test_what_is_kept_does_not_grow_with_the_games():
    sizes = []
    league = League(["random"] * 4, games=1200, seed=1, max_turns=1)
    run_league(league, progress=lambda result: sizes.append(len(pickle.dumps(result))))
    assert sizes[-1] < sizes[100] * 1.3


def test_it_prints_best_first():
    result = run_league(League({"<old>": "novice", "new": "sharp"}, games=30, seed=1))
    old = result.bots[0]
    assert repr(result) == f"<LeagueResult of 30 games: new 1500, <old> {old.rating:.0f}>"
    rows = [" ".join(line.split()) for line in str(result).splitlines()[3:5]]
    assert rows[0].startswith("new 1500 pinned 30 ")
    assert rows[1] == f"<old> {old.rating:.0f} {old.low:.0f} to {old.high:.0f} 30 {old.wins} 0"
    for html in result._repr_html_(), result.to_html():
        assert html.index(">new<") < html.index(">&lt;old&gt;<")
        assert "<old>" not in html


def test_mistakes_name_the_way_out():
    with pytest.raises(TrioError, match="Try mode='nana', or highest=10, hand_size=10"):
        League(["sharp"] * 2, players=2)
    with pytest.raises(TrioError, match=r"3 to 6 players, not 3\.0$"):
        League(["sharp"] * 2, players=3.0)
    with pytest.raises(TypeError, match="goes to run_league"):
        run_match(League(["sharp"] * 2))
    with pytest.raises(TypeError, match="goes to run_match"):
        run_league(Match(["sharp"] * 3))
