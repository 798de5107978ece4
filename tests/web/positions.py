"""Real positions from seeded games between bots, as screens, reviews and replays."""

import random
from functools import cache

from tests.web.staging import staged
from trio_game import Game, Rules, coach
from trio_game.bots import LEVELS, make_bot
from trio_game.service.frames import frames, position, seat_part
from trio_game.tables.aids import aid_screen
from trio_game.tables.screens import rules_screen

SETUPS = [
    Rules("nana", 2),
    Rules("simple", 3),
    Rules("spicy", 3),
    Rules("nana", 4),
    Rules("spicy", 4, True),
    Rules("spicy", 5),
    Rules("simple", 6),
    Rules("spicy", 6),
    Rules("simple", 6, True),
    Rules("spicy", 6, True),
    Rules("simple", 3, trios_to_win=6, highest=12, hand_size=10),
    Rules("simple", 6, trios_to_win=6, highest=11, hand_size=4),
    Rules("nana", 5, trios_to_win=5, highest=10, hand_size=4),
    Rules("nana", 2, highest=6, hand_size=9),
    Rules("simple", 6, trios_to_win=1, highest=5, hand_size=1),
    Rules("spicy", 4, highest=11, hand_size=8),
]
AIDS = ("coach", "notes", "none", "coach", "last_turn")
BOTS = ["Kiwi", "Mango", "Coco", "Papaya", "Yuzu", "Lima"]
PEOPLE = ["Ana", "Benedikt", "Cleo", "Esmeralda-Wilhelmina", "Dev", "Fay"]


@cache
def record(rules, seed):
    game = Game.deal(rules, seed=seed)
    bots = [make_bot("casual", seed + seat) for seat in range(rules.players)]
    while not game.over:
        seat = next(seat for seat in range(rules.players) if game.view(seat).legal)
        game.play(bots[seat].choose(game.view(seat)))
    return game.record()


def seats(rules, rng):
    """Seat 0 is a person. Half of the tables have no other."""
    people = rng.choice([0, 0.6])
    return [
        seat_part(PEOPLE[seat])
        if seat == 0 or rng.random() < people
        else seat_part(BOTS[seat], rng.choice(LEVELS))
        for seat in range(rules.players)
    ]


def fullest(drawn, rng):
    """The frames that are hardest to fit, each in its own way, and one by chance."""

    def raised(frame, own):
        places = [up["seat"] for up in frame["game"]["face_up"]]
        return max(places.count(seat) for seat in ([0] if own else range(1, 6)))

    def noted(frame):
        return sum(len(own["aid"]["marks"]) for own in frame["you"]["seats"])

    def to_play(frame):
        return frame["game"]["turn"] == 0 and frame["game"]["phase"] == "turn"

    def trios(frame):
        return max(map(len, frame["game"]["trios"]))

    measures = [
        lambda frame: (to_play(frame), raised(frame, own=False), noted(frame)),
        lambda frame: (raised(frame, own=False), noted(frame)),
        lambda frame: (raised(frame, own=True), to_play(frame)),
        lambda frame: (to_play(frame), trios(frame), frame["move"]),
        lambda _: rng.random(),
    ]
    found = [max(drawn, key=measure) for measure in measures]
    swaps = [frame for frame in drawn if frame["game"]["phase"] == "swap"]
    choosing = [frame for frame in swaps if not frame["you"]["seats"][0]["offered"]]
    offered = [frame for frame in swaps if frame not in choosing]
    return found + choosing[:1] + choosing[-3:-2] + offered[-1:]


def screens(rules, seed):
    """Gives a name, a live table's screen for seat 0, and the coach's advice if it has one."""
    rng, played = random.Random(f"{rules} {seed}"), record(rules, seed)
    for index, frame in enumerate(fullest(frames(played, 0, notes=True), rng)):
        game, showing = Game.from_record(played, upto=frame["move"]), bool(frame["after"])
        aid, view = AIDS[(index + seed) % len(AIDS)], game.view(0)
        screen = staged(rules.players) | position(game, 0, showing=showing, ask=not showing)
        screen["you"]["seats"][0]["aid"] = aid_screen(view, aid, showing=showing)
        cast = seats(rules, rng)
        cast[0]["aid"] = aid
        for guest in (seat for seat in cast[1:] if seat["kind"] == "person"):
            guest.update(aid=rng.choice(AIDS), status=rng.choice(["here", "here", "stand_in"]))
        alone = all(seat["level"] for seat in cast[1:])
        screen["table"].update(rules=rules_screen(rules), seats=cast, alone=alone)
        screen["table"]["reactions"] = not rules.teams
        screen["game"]["number"] = f"{rules} {seed} {index}"
        advice = coach.advice(view) if aid == "coach" and not showing else None
        yield f"{rules}, seed {seed}, move {frame['move']}, {aid}", screen, advice


def _about(rules, seed):
    moves, cast = len(record(rules, seed).moves), seats(rules, random.Random(seed))
    return {"rules": rules_screen(rules), "seats": cast, "yours": [0], "moves": moves}


def replay(rules, seed):
    """With every card open."""
    drawn = frames(record(rules, seed), None)
    return _about(rules, seed) | {"seat": None, "frames": drawn, "next": None}


def review(rules, seed):
    played = record(rules, seed)
    found = coach.review(played, 0)
    for turn in found["turns"]:
        turn["position"] = position(Game.from_record(played, upto=turn["move"]), 0, notes=True)
    return _about(rules, seed) | found


def crowding(frame):
    """The most cards that are raised in one hand, and then the most trios at one seat."""
    places = [up["seat"] for up in frame["game"]["face_up"] if up["seat"] is not None]
    return max(map(places.count, places), default=0), max(map(len, frame["game"]["trios"]))
