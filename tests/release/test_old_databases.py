"""A database as each version left it, and what its player then saw. Never edit these: add more."""

from contextlib import ExitStack

import pytest

from tests.release.stored import STORED, copy_to_postgresql, cut_to, read, restore
from tests.server.clients import Person
from tests.server.parts import postgres
from tests.support import Server


@pytest.fixture(params=["sqlite", "postgresql"])
def serving(request, tmp_path):
    """Makes a server on a dump."""
    with ExitStack() as stack:

        def serve(dump):
            restore(dump, tmp_path)
            if request.param == "sqlite":
                return Server(data=tmp_path)
            copy_to_postgresql(tmp_path, url := stack.enter_context(postgres()))
            return Server("--database", url)

        yield serve


@pytest.mark.parametrize("dump", sorted(STORED.glob("version_*.sql")), ids=lambda f: f.stem)
def test_it_opens_whole(dump, serving):
    then = read(f"{dump.stem}.json")
    with serving(dump.name) as server:
        ana = Person(server, Cookie=f"trio_player={then['token']}")
        assert (ana.me["name"], len(ana.me["tables"])) == ("Ana", 2)
        assert ana.http.get(f"api/games/{then['game']}/record").json() == then["record"]
        for route, reply in read(f"{dump.stem}_history.json").items():
            assert cut_to(ana.http.get(route).json(), reply) == reply, route
        for table, screen in then["screens"].items():
            now = ana.page(table).screen
            # The level to offer a winner depends on the bots of the day.
            for game in (now["game"], screen["game"]):
                ((game or {}).get("result") or {}).pop("next_level", None)
            assert cut_to(now, screen) == screen


def test_a_history_of_many_kinds_of_game_reads_the_same(serving):
    """Ana's 21 games: every mode, with friends, aided, practice, and teams of mixed levels."""
    then = read("history.json")
    replies = then["replies"] | {"api/history/download": read("history_download.json")}
    # That release took one slip, with the trio still likely, for a quiet move.
    progress = replies["api/history/progress"]
    next(game for game in progress["recall"] if game["id"] == "_nAihC7uH9oun9dh")["tested"] += 1
    progress["trend"]["earlier"] = round(2 / 7, 4)
    with serving("history.sql") as server:
        ana = Person(server, Cookie=f"trio_player={then['token']}")
        for route, reply in replies.items():
            assert cut_to(ana.http.get(route, timeout=250).json(), reply) == reply, route
