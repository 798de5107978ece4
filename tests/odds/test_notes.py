"""A view as a file."""

import json
import random
from itertools import permutations

import numpy as np
import pytest

from tests.support import cases, house_rules, positions
from trio_game import SETUPS, Game, InvalidRecordError, Rules, write_request
from trio_game.odds import Odds, read_view, write_view

THREE = {
    "rules": {"mode": "simple", "players": 3},
    "first": 0,
    "seat": 0,
    "dealt": [1, 2, 2, 4, 5, 8, 9, 11, 12],
    "events": [],
}
TEAMS = THREE | {"rules": {"mode": "simple", "players": 4, "teams": True}}


def reveals(text):
    pairs = (each.split("=") for each in text.split(", "))
    return [{"type": "reveal", "move": move, "value": int(value)} for move, value in pairs]


@pytest.mark.parametrize("case", cases("views"))
def test_a_view_has_its_odds(case):
    odds = Odds.of(read_view(json.dumps(case["view"]))).to_dict()
    given = [*case["odds"]["hands"], case["odds"]["table"]]
    for cards, right in zip([*odds["hands"], odds["table"]], given, strict=True):
        for card, chances in zip(cards, right, strict=True):
            assert card == chances or np.allclose(card, chances, rtol=0, atol=1e-9)


@pytest.mark.parametrize("rules", [*SETUPS[::3], SETUPS[8], *house_rules(3)], ids=str)
def test_a_view_reads_back_from_its_file_and_from_its_request(rules):
    rng = random.Random(0)
    for game in positions(rules, 2):
        settled = (
            not game.asked or len(game.asked) == len(game.view(None).swapping) == rules.players
        )
        if game.over or (settled and rng.random() < 0.03):
            view = game.view(rng.choice([None, *range(rules.players)]))
            assert read_view(json.dumps(write_view(view))) == view
            assert read_view(write_request(view)) == view


@pytest.mark.parametrize(
    ("events", "number", "why"),
    [
        ("low 0=2", 1, "own hand has 1 there"),
        ("table 0=13", 1, "the cards are 1 to 12"),
        ("table 0=3, table 1=4, table 0=5", 3, "shown as 3 on turn 1"),
        ("low 1=3, table 1=4, low 1=1", 3, "shown as 3 on turn 1"),
        ("table 0=2, table 1=4, table 2=2", 3, "all three 2s are known to be elsewhere"),
        ("table 0=2, table 1=2, table 2=2", 2, "all three 2s are known to be elsewhere"),
        ("table 0=3, table 1=3, table 2=3, table 3=3", 4, "the 3s have been taken"),
        ("table 5=3, table 6=4, table 0=3, table 1=3, table 2=3", 5, "all three 3s"),
        ("low 1=3, high 1=1", 2, "out of order"),
        ("low 1=12", 1, "could then not fill their places"),
        # The first fault is named, though only the last is plain to see.
        ("low 1=12, table 0=1, low 0=9", 1, "could then not fill"),
        ("table 0=3, table 0=3", 2, "already face up"),
    ],
)
def test_the_first_event_that_cannot_be_is_named_with_why(events, number, why):
    with pytest.raises(InvalidRecordError, match=f"^event {number}: .*{why}") as refusal:
        read_view(THREE | {"events": reveals(events)})
    assert refusal.value.params == {"event": number}


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({key: THREE[key] for key in THREE if key != "events"}, '"events" is missing'),
        (THREE | {"events": [{"type": "Reveal"}]}, "no type 'Reveal': write one of reveal"),
        (TEAMS | {"events": [{"type": "swap", "seats": [1, 3]}]}, "go in ascending order"),
        (TEAMS | {"events": [{"type": "no_swap"}, {"type": "swap", "got": 1}]}, "only seats"),
        (THREE | {"seat": None}, 'an onlooker has no "dealt"'),
        (THREE | {"dealt": [1] * 9}, "more than three of the number 1"),
        (THREE | {"names": ["Ana"]}, "1 names for 3 players"),
        (THREE | {"legal": ["low 0"]}, '"legal" does not fit'),
        (THREE | {"events": [reveals("low 1=1")[0] | {"seat": 2}]}, "event 1: the rules call"),
        (THREE | {"events": [*reveals("low 1=1"), {"type": "miss"}]}, "event 2: a 'miss' cannot"),
        (THREE | {"events": [*reveals("low 1=1, low 2=3"), {"type": "trio"}]}, "event 3"),
        (THREE | {"events": [*reveals("low 1=1, low 2=3"), {"type": "miss", "seat": 1}]}, "call"),
        (THREE | {"events": [0] * 100_001}, "the limit is 100,000"),
        (TEAMS | {"events": reveals("low 1=1")}, "until the swaps are settled"),
        (TEAMS | {"events": [{"type": "no_swap"}]}, r"whether seats \[1, 3\] swapped"),
        (TEAMS | {"events": [{"type": "swap", "gave": 3, "got": 3}]}, "cannot have given a 3"),
        (
            TEAMS
            | {"dealt": [2, 2, 2, 4, 5, 8, 9, 11, 12]}
            | {"events": [{"type": "swap", "gave": 2, "got": 2}, {"type": "no_swap"}]},
            "event 1: the partner cannot have held a 2",
        ),
    ],
)
def test_whatever_is_given_must_be_right(fields, why):
    with pytest.raises(InvalidRecordError, match=why):
        read_view(fields)


def test_made_up_views_are_refused_just_where_no_deal_is_left():
    rules, rng = Rules("simple", 2, trios_to_win=2, highest=3, hand_size=3), random.Random(0)
    decks = {(*sorted(d[:3]), *sorted(d[3:6]), *d[6:]) for d in set(permutations([1, 2, 3] * 3))}
    refused = 0
    for _ in range(60):
        games = [Game(rules, [deck[:3], deck[3:6]], deck[6:]) for deck in sorted(decks)]
        fields, bad = write_view(games[0].view(None)), None
        while len(fields["events"]) < 12 and not (bad or games[0].over):
            move = rng.choice(games[0].legal_moves())
            shown = [game.play(move)[0] for game in games]
            value = rng.choice(shown).value if rng.random() < 0.8 else rng.randint(1, 3)
            fields["events"] += reveals(f"{move}={value}")
            games = [game for game, seen in zip(games, shown, strict=True) if seen.value == value]
            bad = not games and len(fields["events"])
        if not bad:
            assert read_view(fields) == games[0].view(None)
            continue
        refused += 1
        fields["events"] += reveals("low 0=1, low 0=1, low 1=1")
        with pytest.raises(InvalidRecordError, match=f"^event {bad}: "):
            read_view(fields)
    assert 20 < refused < 55


def test_a_swap_moves_only_one_card_each_way():
    events = [{"type": "swap", "gave": 11, "got": 10}, {"type": "swap"}]
    events += reveals(
        "high 1=6, high 3=7, low 1=3, low 3=1, low 3=1, low 0=3, low 1=3, high 1=6, "
        "low 3=1, low 3=1, low 3=1"
    )
    events += [{"type": "swap"}]
    events += reveals("low 0=3, high 3=7, high 2=12, low 3=2, low 0=3, high 1=7")
    fields = TEAMS | {"dealt": [3, 5, 7, 8, 10, 11, 11, 12, 12], "events": events}
    view = read_view(fields)
    assert 2 in Odds.of(view).at(view.place_of("low 1"))
    with pytest.raises(InvalidRecordError, match=r"^event 21: a swap moves only one card"):
        read_view(fields | {"events": events + reveals("low 1=2")})
