"""A club night's seating, standings and CSV."""

import csv
import io
import random
from collections import Counter
from itertools import combinations

import pytest

from trio_game.service.club.night import Member, Night, Round, as_csv
from trio_game.service.club.pairing import seat_round


def seated(people, size, rounds, seed):
    rng, tables = random.Random(seed), []
    for _ in range(rounds):
        tables.append(seat_round(range(people), size, [t for r in tables for t in r], rng))
    return tables


def repeats(rounds):
    tables = [sorted(p for p in seats if p is not None) for tables in rounds for seats in tables]
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    return met.total() - len(met)


@pytest.mark.parametrize("size", range(2, 7))
def test_everyone_has_one_seat_at_evenly_filled_tables(size):
    for people in (*range(2, 30), 199, 200):
        [tables] = seated(people, size, 1, people)
        assert sorted(p for seats in tables for p in seats if p is not None) == [*range(people)]
        assert {len(seats) for seats in tables} == {size}
        bots = [seats.count(None) for seats in tables]
        assert (sum(bots) < size, max(bots) - min(bots) <= 1) == (True, True)


@pytest.mark.parametrize(("people", "size", "rounds"), [(9, 3, 3), (24, 4, 4), (200, 4, 12)])
def test_nobody_meets_twice_where_there_is_room(people, size, rounds):
    assert [repeats(seated(people, size, rounds, seed)) for seed in range(5)] == [0] * 5


def test_in_a_small_club_repeats_are_the_fewest_possible():
    # Each new table of four takes two from both old ones.
    assert {repeats(seated(8, 4, 2, seed)) for seed in range(10)} == {4}


def night_of(names, *rounds):
    members = [Member(name, name) for name in names]
    return Night(
        "n",
        "",
        "",
        None,
        {},
        {},
        "",
        3,
        None,
        members,
        [Round(r, None, 0, closed=True) for r in rounds],
    )


def test_standings_count_wins_and_then_those_who_held_the_same_cards():
    night = night_of("ABCDEFG", {"1": [0, 1, None], "2": [2, 3, None], "3": [4, 5, 6]})
    scores = {
        "1": [(True, 1), (False, 2), (False, 0)],
        "2": [(False, 2), (False, 2), (True, 3)],
        "3": [(False, 2), (False, 0), (True, 3)],
    }
    rows = [(r["rank"], r["name"], r["wins"], r["points"]) for r in night.standings(scores)]
    assert rows == [
        (1, "A", 1, 1),
        (2, "G", 1, 0.5),
        (3, "B", 0, 0.75),
        (3, "D", 0, 0.75),
        (5, "C", 0, 0.25),
        (5, "E", 0, 0.25),
        (7, "F", 0, 0),
    ]
    night.rounds[0].closed = False
    assert [(r["wins"], r["points"]) for r in night.standings(scores)] == [(1, 0)] * 2 + [
        (0, 0)
    ] * 5


def test_who_left_before_playing_is_not_in_the_standings():
    night = night_of("ABC", {"1": [0, 1]})
    night.members[1].left = night.members[2].left = True
    assert [row["name"] for row in night.standings({})] == ["A", "B"]


def test_no_name_in_the_csv_is_a_formula_or_a_number():
    names = ["Zoë", 'Al, "Bo"', "=1+1", "+1", "-x", "@x", "＝A1", "007", "May 5", "true", "a;=1"]  # noqa: RUF001
    rows = [*csv.DictReader(io.StringIO(as_csv(night_of(names).standings({}))))]
    assert [row["name"] for row in rows] == [*names[:2], *(f"'{n}" for n in names[2:-1]), "'a;'=1"]
