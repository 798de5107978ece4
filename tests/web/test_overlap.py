"""Nothing covers a number, a name or what a player needs, and no words are cut off.

Each language sees other games, and each position two sizes. For a wide sweep, TRIO_OVERLAP_SEEDS=3
plays that many games of every setup in every language, and looks at each at every size.
"""

import json
import os
from itertools import cycle, groupby, pairwise

import pytest

from tests.web import positions
from tests.web.auditing import CUT_OPTIONS, FAULTS, OVERLAPS, SIZES
from tests.web.staging import Stage, aided, staged, swapping
from tests.web.studying import THINKING_MS
from trio_game import Game
from trio_game.odds import write_view

LANGUAGES = ["en", "de", "fr", "es"]
SCREENS = [*SIZES, (800, 440), (768, 1024)]
TIGHTEST = SMALL, LOW = (360, 512), (640, 280)
TOUR = [SMALL, (390, 750), LOW, (800, 440), SMALL, (768, 1024), LOW, (1280, 800)]
ROUNDS = int(os.environ.get("TRIO_OVERLAP_SEEDS", "0"))
CHECK = f"[...({OVERLAPS})(), ...({FAULTS})(), ...({CUT_OPTIONS})()]"


def games(language):
    """A language's share of the setups, or in a sweep all of them, each with a seed."""
    index = LANGUAGES.index(language)
    if not ROUNDS:
        return [(rules, 0) for rules in positions.SETUPS[index :: len(LANGUAGES)]]
    return [(rules, n * 4 + index) for n in range(ROUNDS) for rules in positions.SETUPS]


class Coached(Stage):
    """Answers a request for advice with the coach's own."""

    advice = None

    def _receive(self, socket, message):
        if message["type"] != "advice":
            return super()._receive(socket, message)
        reply = {"step": self.screen["game"]["step"], "advice": self.advice}
        return socket.send(json.dumps({"type": "ok", "id": message["id"], **reply}))


class Survey:
    """Looks at a page at several sizes, and keeps the `faults` that it found."""

    def __init__(self, page):
        self.page, self.faults = page, []
        # Each pair starts where the last ended, which saves a resize.
        self._pairs = pairwise(cycle(TOUR))
        # Faster than Playwright's own way, which also resizes the window.
        self._device = page.context.new_cdp_session(page)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self._device.send("Emulation.setDeviceMetricsOverride", size | {"dontSetVisibleSize": True})

    def look(self, name, sizes=None, check=CHECK):
        # Painting would take most of the time, and moves nothing.
        self.page.evaluate("document.documentElement.style.opacity = 0; document.fonts.ready")
        for width, height in SCREENS if ROUNDS else sizes or next(self._pairs):
            self.resize(width, height)
            look = f"new Promise(requestAnimationFrame).then(() => [innerWidth, ...{check}])"
            drawn, *found = self.page.evaluate(look)
            assert drawn == width
            self.faults += [f"{width}x{height} {name}: {fault}" for fault in found]

    def conclude(self):
        assert not self.faults, "\n".join(self.faults)


def rare_screens():
    """What games between bots seldom or never show."""
    yield "a swap note", swapping(6, note={"gave": 10, "got": 12})
    yield "no swap", swapping(4, note={"offered": 12})
    yield "a shared device", staged(6, own=(0, 1, 2))
    offered = aided(swapping(6))
    offered["you"]["seats"][0].update(prompt=None, legal=[], offered=12)
    yield "an offer", offered
    longest = aided(staged(6))
    longest["game"]["needs"] = [{"trios": None, "linked": True, "numbers": [4, 5, 7, 9, 10]}] * 6
    longest["wait"].update(seats=[1, 4], stand_in_ms=30_000, turn_ms=60_000)
    yield "the longest words", longest


@pytest.mark.parametrize("language", LANGUAGES)
def test_at_a_table(visitor, server, language):
    table = Coached(visitor(locale=language), server.url, staged(3))
    page, survey = table.page, Survey(table.page)
    for rules, seed in games(language):
        for name, screen, table.advice in positions.screens(rules, seed):
            table.show(screen)
            if table.advice:
                page.wait_for_selector(".strip .round[aria-disabled=false]")
            if table.advice and table.advice["hint"]:
                page.locator("[data-urge].round").dispatch_event("click")
                page.wait_for_selector(".advice")
            survey.look(name)
    for name, screen in rare_screens():
        table.show(screen)
        survey.look(name, TIGHTEST)
    survey.conclude()


def open_study(page, url, route, reply, selector):
    page.route("**/api/games/*/*", lambda request: request.fulfill(json=reply), times=1)
    page.evaluate("document.querySelector('main').replaceChildren()")
    page.goto(f"{url}#/{route}")
    page.wait_for_selector(selector)


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_a_review_a_replay_and_a_puzzle(visitor, server, language):
    page = visitor(server.url, locale=language)
    page.wait_for_selector(".front")
    survey = Survey(page)
    for index, (rules, seed) in enumerate(games(language)):
        review, replay = positions.review(rules, seed), positions.replay(rules, seed)
        turns = review["turns"]
        turn = max(turns, key=lambda turn: (turn["mistake"], turn["move"] - turn["start"]))
        route = f"review/g{index}?seat=0&turn={turn['turn']}"
        open_study(page, server.url, route, review, ".judged .seat")
        survey.look(f"review of {rules}, seed {seed}, turn {turn['turn']}")
        move = max(replay["frames"], key=positions.crowding)["move"]
        open_study(page, server.url, f"replay/g{index}?move={move}", replay, ".replay .seat")
        survey.look(f"replay of {rules}, seed {seed}, move {move}")
    page.goto(f"{server.url}#/puzzles/deduction-{LANGUAGES.index(language) + 5}")
    page.locator(".puzzle [aria-pressed]").click(timeout=THINKING_MS)
    page.wait_for_selector(".log")
    survey.look("a puzzle")
    survey.conclude()


def test_the_table_cards_keep_their_grid_from_play_to_review(stage, server):
    page = stage(staged(3)).page
    survey, sizes = Survey(page), [*SCREENS, (360, 640)]

    def rows():
        tops = "[...document.querySelectorAll('.slot')].map((slot) => slot.offsetTop)"
        for size in sizes:
            survey.resize(*size)
            yield [len(list(row)) for _, row in groupby(page.evaluate(tops))]

    in_play, review = list(rows()), positions.review(positions.SETUPS[1], 0)
    route = f"review/g?seat=0&turn={review['turns'][0]['turn']}"
    open_study(page, server.url, route, review, ".judged .seat")
    assert list(rows()) == in_play
    assert [3, 3, 3] in in_play
    survey.look("review", sizes)
    survey.conclude()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_select_shows_its_text_whole(stage, server, language):
    table = stage(staged(6), locale=language)
    page, survey = table.page, Survey(table.page)

    def look(name, selector):
        page.wait_for_selector(f"{selector} select", state="attached")
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        survey.look(name, TIGHTEST, f"({CUT_OPTIONS})()")

    page.click(".corner .round")
    look("menu and settings", "dialog")
    page.keyboard.press("Escape")
    table.show(staged(6) | {"game": None})
    look("lobby", ".lobby")
    page.goto(f"{server.url}#/new")
    look("set-up", ".page:not(.lobby)")
    rules = positions.SETUPS[3]
    review, replay = positions.review(rules, 0), positions.replay(rules, 0)
    review["seats"] = replay["seats"] = staged(6)["table"]["seats"][2:]
    open_study(page, server.url, "review/g", review, ".review")
    look("review", ".review")
    open_study(page, server.url, "replay/g", replay, ".replay .seat")
    look("replay", ".replay")
    page.click(".corner button")
    look("replay options", "dialog")
    survey.conclude()


def test_the_check_finds_what_is_covered_cut_off_or_hidden(stage):
    page = stage(staged(3)).page
    page.evaluate("""() => {
      const style = (selector, css) => { document.querySelector(selector).style.cssText = css; };
      style("[data-own] .place", "translate: 0 -90px; scale: 2");
      style("[data-seat='2'] .needs", "position: relative; left: -60px");
      style("[data-seat='2'] .name", "flex: none; width: 9px; min-width: 0");
      style(".tag.level", "display: none");
    }""")
    assert {
        'name "You" is under place',
        'needs "Needs 3 trios, or 7s" spills out of plate',
        'name "Cleo" is cut off',
        "tag is hidden",
    } <= set(page.evaluate(OVERLAPS))


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_an_analysis_and_its_form(visitor, server, language):
    page = visitor(server.url, locale=language)
    page.wait_for_selector(".front")
    survey = Survey(page)
    for index, (rules, seed) in enumerate(games(language)):
        move = max(positions.replay(rules, seed)["frames"], key=positions.crowding)["move"]
        game = Game.from_record(positions.record(rules, seed), upto=move - 1)
        view = write_view(game.view(None if index % 2 else 0), positions.PEOPLE[: rules.players])
        opened = {"view": view, "at": len(view["events"])}
        open_study(page, server.url, f"analysis/of/g{index}", opened, ".analysis .seat")
        survey.look(f"analysis of {rules}, seed {seed}, move {move - 1}")
    page.goto(page.url.replace("analysis?", "analysis/new?"))
    page.wait_for_selector(".house")
    survey.look("its form", TIGHTEST, f"({CUT_OPTIONS})()")
    survey.conclude()
