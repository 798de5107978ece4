from contextlib import ExitStack

import pytest
import sqlalchemy as sa

from tests.server.parts import postgres
from trio_game import Game, Rules
from trio_game.service.store import Write
from trio_game.storage import history
from trio_game.storage.schema import metadata
from trio_game.storage.writes import apply
from trio_game.tables.effects import Dealt, Finished, Played


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request):
    with ExitStack() as stack:
        url = "sqlite://"
        if request.param == "postgresql":
            url = stack.enter_context(postgres()).replace("postgresql:", "postgresql+psycopg:")
        connection = stack.enter_context(sa.create_engine(url, poolclass=sa.NullPool).begin())
        metadata.create_all(connection)
        yield connection


def finish(db, id, who, *, winner=0, teams=False, practice=False, helped=False):
    """People are capitalised, and bots are not."""
    names = who.split()
    rules = Rules("simple", len(names), teams)
    seats = tuple(
        Played(name, name, None, at in rules.side(winner), helped)
        if name.istitle()
        else Played(None, "Kiwi", name, at in rules.side(winner), False)
        for at, name in enumerate(names)
    )
    record = Game.deal(rules, seed=0).record()
    apply(db, [Write("table", [Dealt(id, record), Finished(id, record, seats, practice)])])


def test_what_counts_and_what_is_erased(db):
    finish(db, "won", "Ana casual casual")
    finish(db, "aided", "Ana casual sharp", winner=1, helped=True)
    finish(db, "teams", "Ana novice counter novice", teams=True, winner=2)
    finish(db, "practice", "Ana sharp sharp", practice=True)
    finish(db, "one device", "Ana Ana sharp")
    finish(db, "shared", "Ben Ana sharp")
    finish(db, "not hers", "Ben sharp sharp")
    apply(db, [Write("table", [Dealt("running", Game.deal(Rules(), seed=0).record())])])

    assert history.game(db, "running") is None
    assert history.count(db, "Ana") == len(history.ids_of(db, "Ana")) == 6
    pages = [history.games_of(db, "Ana", 4, skip=skip) for skip in (0, 4)]
    assert [game.id for page in pages for game in page] == history.ids_of(db, "Ana")
    unaided = history.games_of(db, "Ana", 9, unaided=True)
    assert {game.id for game in unaided} == {"won", "teams", "shared"}
    assert history.against_bots(db, "Ana") == [("casual", 2, 1), ("novice", 1, 1), ("sharp", 2, 0)]
    assert history.tables_with(db, "Ana") == []

    assert history.erase(db, "Ana") == (5, 1)
    assert history.game(db, "won") is None
    assert [seat.name for seat in history.game(db, "shared").seats] == ["Ben", None, "Kiwi"]
    assert (history.count(db, "Ana"), history.count(db, "Ben")) == (0, 2)
