"""The socket's faults, with a stand-in for the server's end and a clock that the test turns."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.playing import button
from tests.web.staging import Stage, ended, staged

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def timed(visitor, server):
    page = visitor()
    page.clock.install()
    return Stage(page, server.url, staged(3, show="miss"))


def wait_for(stage, condition):
    for _ in range(500):
        if condition():
            return
        stage.page.wait_for_timeout(20)
    pytest.fail(f"it never happened; the page sent {stage.sent}")


def test_a_silent_socket_is_given_up_and_the_show_is_acknowledged_again(timed):
    wait_for(timed, lambda: timed.of_type("seen"))
    timed.show(timed.screen)
    timed.silent = True
    timed.page.clock.run_for(5000)
    assert len(timed.sockets) == len(timed.of_type("seen")) == 1
    wait_for(timed, lambda: timed.of_type("ping"))
    timed.screen = staged(3, show="trio")
    timed.page.clock.run_for(4300)
    expect(timed.page.locator(".caption")).to_contain_text("Trio!", timeout=1000)
    wait_for(timed, lambda: len(timed.of_type("seen")) == 2)


def test_only_a_quiet_line_is_pinged(timed):
    timed.page.clock.pause_at(timed.page.evaluate("Date.now()") / 1000 + 1)
    for show in range(2, 8):
        timed.screen["game"]["show"]["id"] = show
        timed.sockets[-1].send(json.dumps(timed.screen))
        while not any(seen["show"] == show for seen in timed.of_type("seen")):
            timed.page.clock.run_for(50)
        timed.page.clock.run_for(2000)
    assert not timed.of_type("ping")
    timed.page.clock.run_for(3100)
    wait_for(timed, lambda: timed.of_type("ping"))


def test_a_hidden_tab_says_so_and_resyncs_when_it_is_back(timed):
    timed.page.evaluate(HIDE, True)
    wait_for(timed, lambda: {"type": "ping", "hidden": True} in timed.sent)
    assert not timed.of_type("sync")
    timed.silent = True
    timed.page.evaluate(HIDE, False)
    wait_for(timed, lambda: timed.of_type("sync"))
    timed.page.clock.run_for(3000)
    wait_for(timed, lambda: len(timed.sockets) == 2)


def test_your_turn_reaches_a_background_tab_by_title_and_sound(stage):
    table = stage(staged(3, show="miss"))
    page = table.page
    page.click(".caption")
    page.evaluate(HIDE, True)
    page.evaluate("""() => {
      window.notes = 0;
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
    }""")

    def turn(seat, step):
        screen = staged(3)
        screen["game"].update(face_up=[], chasing=None, turn=seat, step=step)
        screen["you"]["seats"][0].update({"prompt": None, "legal": []} if seat else {})
        table.show(screen)
        expect(page.locator(".caption strong")).to_contain_text("Cleo" if seat else "Your")
        return page.evaluate("notes")

    before = turn(2, 50)
    assert "Your turn" not in page.title()
    after = turn(0, 53)
    assert after > before
    assert "Your turn" in page.title()
    page.keyboard.press("m")
    assert turn(2, 56) == turn(0, 59) == after


def test_a_tap_just_as_the_result_opens_presses_nothing(timed):
    timed.page.clock.pause_at(timed.page.evaluate("Date.now()") / 1000 + 2)
    timed.sockets[-1].send(json.dumps(ended(3)))
    button(timed.page, "Rematch").click(force=True)
    timed.page.clock.resume()
    button(timed.page, "Next level").click()
    wait_for(timed, lambda: timed.of_type("start"))
    assert [message.get("level") for message in timed.of_type("start")] == ["sharp"]


def test_a_new_build_reloads_the_page_once(stage):
    table = stage(staged(3))
    hello = json.dumps({"type": "hello", "build": "newer"})
    table.sockets[0].send(hello)
    wait_for(table, lambda: len(table.sockets) == 2)
    table.page.evaluate("window.same = true")
    table.sockets[1].send(hello)
    table.page.wait_for_timeout(200)
    assert table.page.evaluate("window.same")


def test_a_missing_table_is_explained(visitor, host):
    page = visitor(host.url + "#/t/nothing")
    expect(page.locator("main")).to_contain_text("This table does not exist")
    page.get_by_text("Front page").click()
    expect(button(page, "Play now")).to_be_visible()


def test_every_address_stays_under_a_sub_path(visitor, server):
    page, paths = visitor(), []

    def proxy(route):
        path = urlsplit(route.request.url).path
        paths.append(path)
        route.fulfill(response=route.fetch(url=server.url + path.removeprefix("/club/trio/")))

    page.route("**/*", proxy)
    table = Stage(page, server.url + "club/trio/", staged(3))
    expect(page.locator(".card.back").first).to_be_visible()
    assert "/club/trio/api/me" in paths
    assert all(path.startswith("/club/trio/") for path in paths)
    assert urlsplit(table.sockets[0].url).path == "/club/trio/ws/staged"
    page.unroute_all(behavior="ignoreErrors")


def test_without_an_address_the_invitation_names_the_commands(stage):
    screen = staged(3)
    screen["table"].update(phase="lobby", address=None)
    screen["table"]["seats"][2].update(kind="open", name=None, level=None)
    page = stage(screen | {"game": None}).page
    expect(page.locator(".invite code")).to_have_text(["./play --lan", "./play --share"])
    expect(page.locator(".invite img, .invite input")).to_have_count(0)


def test_the_first_game_costs_under_200_kb(visitor, server):
    page = visitor(server.url)
    button(page, "Play now").click()
    expect(page.locator("[data-own]")).to_be_visible()
    loads = page.evaluate("""() => ["navigation", "resource"].flatMap((type) =>
      performance.getEntriesByType(type).map((entry) => [entry.name, entry.transferSize]))""")
    assert all(url.startswith(server.url) for url, _ in loads)
    assert 30_000 < sum(size for _, size in loads) < 200_000
