"""A database as each version left it, and what its player then saw. Never edit these: add more."""

import pytest

from tests.release.stored import STORED, read, restore
from tests.server.clients import Person
from tests.support import Server


def cut_to(value, shape):
    """Later versions may add keys."""
    if isinstance(shape, dict):
        return {key: cut_to(value[key], shape[key]) for key in shape}
    if isinstance(shape, list):
        return [cut_to(*pair) for pair in zip(value, shape, strict=True)]
    return value


@pytest.mark.parametrize("dump", sorted(STORED.glob("version_*.sql")), ids=lambda f: f.stem)
def test_it_opens_whole(dump, tmp_path):
    then = read(f"{dump.stem}.json")
    restore(dump.name, tmp_path)
    with Server(data=tmp_path) as server:
        ana = Person(server, Cookie=f"trio_player={then['token']}")
        assert (ana.me["name"], len(ana.me["tables"])) == ("Ana", 2)
        assert ana.http.get(f"api/games/{then['game']}/record").json() == then["record"]
        for table, screen in then["screens"].items():
            now = ana.page(table).screen
            # The level to offer a winner depends on the bots of the day.
            for game in (now["game"], screen["game"]):
                ((game or {}).get("result") or {}).pop("next_level", None)
            assert cut_to(now, screen) == screen
