"""Made-up screens, for states that a real game reaches only by luck: the fullest and the oddest."""

import json

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Esmeralda-Wilhelmina", "Fay"]
HAND = [1, 2, 4, 4, 6, 7, 9, 10, 11, 12]
DEALS = {2: (10, 10), 3: (9, 9), 4: (7, 8), 5: (6, 6), 6: (5, 6)}


def staged(players, *, teams=False, show=None, own=(0,)):
    """Seat 0 is on a turn, with two 4s up; `show` adds the card that ends it."""
    size, slots = (36 // players, 0) if teams else DEALS[players]
    hands = [[None] * size for _ in range(players)]
    table = [None] * slots
    hands[1][0] = hands[1][1] = 4
    face_up = [{"seat": 1, "index": index, "value": 4, "move": "low 1"} for index in (0, 1)]
    if show:
        value = 4 if show == "trio" else 11
        (table or hands[1])[2] = value
        move = "table 2" if table else "low 1"
        face_up.append({"seat": None if table else 1, "index": 2, "value": value, "move": move})
    if table:
        table[-2] = 0
    legal = [f"table {slot}" for slot, value in enumerate(table) if value is None]
    legal += [f"{end} {seat}" for seat in range(players) for end in ("low", "high")]
    trios = [[3], [9, 12], [], [6], [5, 10], []][:players]
    half = players // 2
    return {
        "type": "screen",
        "table": {
            "id": "staged",
            "code": "482913",
            "address": "https://example.org/trio/",
            "phase": "playing",
            "rules": {
                "mode": "simple" if players > 2 else "nana",
                "players": players,
                "teams": teams,
            },
            "first": None,
            "options": {"pace": "normal", "show_ms": None, "turn_seconds": 0, "confirm": False},
            "locked": False,
            "paused": False,
            "alone": len(own) == 1,
            "reactions": not teams,
            "spectators": 0,
            "asking": [],
            "games": 1,
            "scored": 1,
            "practice": False,
            "proposal": None,
            "hosted": True,
            "listed": False,
            "rated": False,
            "chat": True,
            "occasion": None,
            "seats": [_seat(seat, seat in own) for seat in range(players)],
        },
        "game": {
            "number": 1,
            "phase": "show" if show else "turn",
            "turn": 0,
            "first": 0,
            "highest": 12,
            "step": 40 + len(face_up),
            "chasing": 4,
            "hands": hands,
            "table": table,
            "face_up": face_up,
            "trios": trios,
            "teams": [[seat, seat + half] for seat in range(half)] if teams else None,
            "needs": [{"trios": 3 - len(each), "linked": False, "numbers": [7]} for each in trios],
            "swapping": [],
            "show": show and {"id": 1, "kind": show, "ms": 2500},
            "result": None,
        },
        "wait": {"seats": [], "stand_in_ms": None, "turn_ms": None, "timed_out": False},
        "you": {
            "host": bool(own),
            "seats": [_own(seat, size, [] if show or seat else legal) for seat in own],
        },
        "cue": [],
    }


def _seat(seat, person):
    kind, level = ("person", None) if person else ("bot", "casual")
    return {
        "kind": kind,
        "name": NAMES[seat],
        "level": level,
        "aid": "none",
        "host": seat == 0,
        "status": "here",
        "wins": 0,
    }


def _own(seat, size, legal):
    prompt = "1.42" if legal else None
    return {
        "seat": seat,
        "hand": HAND[-size:],
        "prompt": prompt,
        "legal": legal,
        "offered": None,
        "note": None,
        "aid": None,
    }


def _cleared(screen, **changes):
    game = screen["game"]
    game["hands"] = [[None] * len(hand) for hand in game["hands"]]
    game.update(face_up=[], chasing=None, show=None, **changes)
    return screen


def aided(screen, level="notes"):
    screen["table"]["seats"][0]["aid"] = level
    screen["you"]["seats"][0]["aid"] = {
        "level": level,
        "last_turn": {"seat": 1, "cards": screen["game"]["face_up"]},
        "marks": [{"seat": 2, "index": 4, "value": 12}],
        "before_swap": [[], [2, 11], [8]],
    }
    return screen


def swapping(players, *, note=None, own=(0,)):
    screen = _cleared(
        staged(players, teams=True, own=own), phase="swap", swapping=[*range(players)]
    )
    for each in screen["you"]["seats"]:
        offers = [f"offer {each['seat']} {value}" for value in each["hand"]]
        each.update(
            prompt=f"swap.{each['seat']}", legal=[*offers, f"keep {each['seat']}"], note=note
        )
    return screen


def ended(players, winner=0):
    result = {
        "winners": [winner],
        "by": "three",
        "numbers": [3, 5, 8],
        "id": "g",
        "next_level": "sharp",
    }
    screen = _cleared(staged(players, show="trio"), phase="over", turn=None, result=result)
    game = screen["game"]
    game["hands"] = [HAND[-len(hand) :] for hand in game["hands"]]
    game["table"] = [0 if value == 0 else slot + 1 for slot, value in enumerate(game["table"])]
    game["trios"][winner] = result["numbers"]
    screen["table"]["phase"] = "over"
    screen["table"]["seats"][winner]["wins"] = 1
    return screen


class Stage:
    """Stands in for a page's socket: shows it screens, and keeps what it sends."""

    def __init__(self, page, url, screen):
        self.page, self.screen = page, screen
        self.sent, self.sockets, self.silent = [], [], False
        page.route_web_socket("**/ws/staged*", self._connect)
        page.goto(f"{url.rstrip('/')}/#/t/staged")
        page.wait_for_selector("[data-link=live]", state="attached")

    def _connect(self, socket):
        self.sockets.append(socket)
        socket.on_message(lambda text: self._receive(socket, json.loads(text)))
        socket.send(json.dumps(self.screen))

    def _receive(self, socket, message):
        self.sent.append(message)
        if not self.silent:
            reply = (
                {"type": "pong"}
                if message["type"] == "ping"
                else {"type": "ok", "id": message.get("id")}
            )
            socket.send(json.dumps(reply))

    def show(self, screen):
        self.screen = screen
        self.sockets[-1].send(json.dumps(screen))
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def of_type(self, kind):
        return [message for message in self.sent if message["type"] == kind]
