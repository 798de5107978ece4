"""The manual's proxies, with one server and through a takeover."""

import re
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from tests.server.clients import Person, friends
from tests.server.parts import eventually, postgres, status
from tests.server.proxies import caddy, nginx
from tests.support import Server, free_port, posix_only
from trio_game.service.downloads import MAX_BYTES

pytestmark = posix_only
each_proxy = pytest.mark.parametrize("proxy", [nginx, caddy])


@pytest.fixture
def site():
    return SimpleNamespace(url=f"http://127.0.0.1:{free_port()}/trio/")


@pytest.fixture
def pair(site):
    """A server, its standby, and a connection to their database."""
    with postgres() as url:
        import psycopg

        flags = "--database", url, "--public-url", site.url
        with Server(*flags) as first, psycopg.connect(url, autocommit=True) as database:
            second = Server(*flags)
            try:
                stands_by(second.start(wait=False))
                yield first, second, database
            finally:
                second.__exit__()


def stands_by(server):
    eventually(lambda: status(server.url + "healthz") == 503)


def loads_the_largest_history(person):
    history = person.http.get("api/history/download").content.ljust(MAX_BYTES)
    return person.http.post("api/history", content=history, timeout=60).status_code == 200


def everything_works(person, table):
    """Each several times in a row, since a proxy takes its servers in turn."""
    assert [person.http.get("").status_code for _ in range(4)] == [200] * 4
    before = len(person.http.get("api/me").json()["tables"])
    assert [person.create().status_code for _ in range(4)] == [200] * 4
    assert len(person.http.get("api/me").json()["tables"]) == before + 4
    for _ in range(4):
        page = person.page(table)
        assert page.refusal is None
        page.close()


@each_proxy
def test_one_server_under_a_sub_path(proxy, site, tmp_path):
    flags = "--public-url", site.url.rstrip("/"), "--limit=guesses_per_hour=1"
    with Server(*flags) as server, proxy(tmp_path, site.url, server):
        table, [ana, *_], pages = friends(site)
        pages[0].move()
        assert pages[1].fresh()["game"]["step"] == 1
        assert pages[1].screen["table"]["address"] == site.url
        assert ana.http.get("api/qr.svg", params={"route": f"/t/{table}"}).text.count("<svg") == 1
        front = ana.http.get(site.url.rstrip("/"), follow_redirects=True)
        assert (front.status_code, front.url) == (200, site.url)
        for link in re.findall(r'(?:src|href)="([^"#]+)"', front.text):
            assert not link.startswith("/")
            assert ana.http.get(link).status_code == 200
        assert loads_the_largest_history(ana)
        # A browser names its origin, and cannot name its own address.
        for address, code in ("192.0.2.1", "no_such_code"), ("192.0.2.2", "too_many_guesses"):
            headers = {"Origin": site.url.removesuffix("/trio/"), "X-Forwarded-For": address}
            reply = ana.http.post("api/join", json={"code": "BBBBBB"}, headers=headers)
            assert reply.json()["error"]["code"] == code


@each_proxy
def test_a_game_goes_on_through_a_takeover(proxy, site, pair, tmp_path):
    first, second, _ = pair
    with proxy(tmp_path, site.url, first, second):
        ana = Person(site)
        table = ana.table("person casual casual", start=True)
        page = ana.page(table)
        page.move()
        everything_works(ana, table)
        assert all(loads_the_largest_history(ana) for _ in range(2))

        first.kill()
        if proxy is nginx:  # Caddy holds requests until then.
            second.wait_until_ready()
        everything_works(ana, table)
        stands_by(first.start(wait=False))
        everything_works(ana, table)
        again = ana.page(table)
        assert again.screen["game"] == page.screen["game"]
        again.move()

        ana.server = first
        with pytest.raises(InvalidStatus, match="503"):
            ana.socket(table)


def test_behind_nginx_a_503_from_the_live_server_shuts_nobody_out(site, pair, tmp_path):
    first, second, database = pair
    with nginx(tmp_path, site.url, first, second):
        ana = Person(site)
        table = ana.table()
        database.execute("ALTER TABLE tables ADD CONSTRAINT full_up CHECK (false) NOT VALID")
        assert [ana.create().status_code for _ in range(4)] == [503] * 4
        database.execute("ALTER TABLE tables DROP CONSTRAINT full_up")
        everything_works(ana, table)
