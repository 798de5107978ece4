"""The game away from the usual test: in Firefox, in WebKit, and behind a proxy."""

import re

import pytest
from playwright.sync_api import expect

from tests.server.parts import eventually
from tests.server.proxies import nginx
from tests.support import Server, free_port, posix_only
from tests.web.drivers import firefox, webkit
from tests.web.files import FileHost
from tests.web.playing import BOT, QUICK, button, numbers, open_table, person, play
from trio_game import Game, Record

_OPEN = "async (request) => (await import('./lib/api.js')).openTable(request)"
_RECORD = """async () => {
  const id = document.querySelector(".ending [href*=replay]").hash.split("/")[2];
  return JSON.stringify(await (await import("./lib/api.js")).api(`games/${id}/record`));
}"""
_CARDS = "() => [...document.querySelectorAll('.reveal .numeral')].map((n) => +n.textContent)"
_CENTRE = """async (css) => {
  const element = document.querySelector(css);
  const sheet = element.closest(".sheet");
  await Promise.allSettled(sheet.getAnimations().map((motion) => motion.finished));
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_SCROLLS = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight;
}"""


def deal(page, mode, players, *, teams=False):
    rules = {"mode": mode, "players": players, "teams": teams}
    seats = [person("Ana"), *[BOT] * (players - 2), BOT | {"level": "expert"}]
    request = {"rules": rules, "seats": seats, "first": 0, "options": QUICK, "start": True}
    page.evaluate(_OPEN, request)
    # In one look, or the caption might be the last table's.
    eventually(lambda: page.inner_text(".play:not(:has(.ending)) .caption"))
    assert not page.evaluate(_SCROLLS)


@posix_only
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_whole_game_and_a_swap_by_clicking(launch, host, tmp_path):
    with launch(tmp_path) as page:
        page.goto(host.url)
        eventually(lambda: page.inner_text(".front"))
        if isinstance(host, FileHost):
            eventually(lambda: "without a network" in page.inner_text("#toast"), 60)
            host.stop()
            page.goto(host.url + "index.html")
            eventually(lambda: page.inner_text(".front"))
        deal(page, "simple", 3)
        play(page)
        game = Game.from_record(Record.from_json(page.evaluate(_RECORD)))
        assert game.over
        assert page.inner_text(".verdict h2").startswith("You") == (0 in game.winners)
        assert page.evaluate(_CARDS) == [*sum(game.hands, ()), *filter(None, game.table)]

        deal(page, "spicy", 4, teams=True)
        offered = eventually(lambda: page.inner_text(".pick .unseen")).split()[-1]
        for target in (".pick", ".swap .primary"):
            page.mouse.click(*page.evaluate(_CENTRE, target))
        note = eventually(lambda: page.inner_text(".swap:has(.exchange) h2"))
        assert re.fullmatch(f"You gave {offered} and got .*|No swap.* your {offered}", note)

        assert page.complaints() == []
        # Silence counts only if a fault would have been heard.
        page.evaluate("() => { console.error('one'); setTimeout(() => { throw Error('two') }) }")
        eventually(lambda: len(page.complaints()) == 2)


@posix_only
def test_a_move_behind_nginx_under_a_sub_path(visitor, tmp_path):
    port = free_port()
    public = f"http://trio.test:{port}/games/trio/"
    with Server("--public-url", public) as server, nginx(tmp_path, public, server):
        page, asked = visitor(), []
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        table = open_table(page, public, [person("Ana"), BOT, BOT])
        lowest = numbers(page.locator("[data-own]"))[0]
        button(page, "Your lowest card").click()
        expect(page.locator(".caption")).to_contain_text(f"You show your lowest: {lowest}")

        page.reload()
        expect(page.locator("[data-up] .numeral")).to_have_text([str(lowest)])
        button(page, "Menu").click()
        button(page, "Invite friends").click()
        expect(page.get_by_role("textbox", name="Link")).to_have_value(table)
        page.get_by_alt_text("QR code").evaluate("(qr) => qr.decode()")
        assert any(url.startswith(public + "ws/") for url in asked)
        assert [url for url in asked if not url.startswith(public)] == []
        page.close()  # Before the server goes, which the page would complain of.
