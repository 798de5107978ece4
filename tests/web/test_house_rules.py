"""House rules, from the set-up page to the end of a game."""

import json

from playwright.sync_api import expect

from tests.support import every_house_rule
from tests.web.playing import button, play, record
from trio_game import SETUPS, Game, Record, Rules
from trio_game.words import Words

# Presses the controls at random, and gives each game that they made, with its name and goal.
WANDER = """async () => {
  const { ruleFields } = await import("./pages/variants.js");
  const { goal, rulesName } = await import("./lib/names.js");
  const { h } = await import("./lib/dom.js");
  let [rules, seed] = [{ mode: "simple", players: 3, teams: false }, 1];
  const draw = (count) => (seed = (seed * 48271) % 2147483647) % count;
  return Array.from({ length: 2500 }, () => {
    const form = h("div", {}, ruleFields(rules, (to) => { rules = to; }));
    const controls = [...form.querySelectorAll(draw(2) ? "select" : "input, button")];
    const control = controls[draw(controls.length)];
    if (control?.options) control.selectedIndex = draw(control.options.length);
    if (control?.type === "checkbox") control.checked = !control.checked;
    control?.dispatchEvent(new Event(control.type === "button" ? "click" : "change"));
    return [rules, rulesName(rules), goal(rules)];
  });
}"""


def test_the_form_makes_only_games_that_the_rules_allow_and_words_them_as_python(visitor, server):
    page, words = visitor(f"{server.url}#/new"), Words()
    page.wait_for_selector(".house")
    made = set()
    for given, name, goal in page.evaluate(WANDER):
        made.add(rules := Rules(**given))
        assert (given, name, goal) == (rules.to_dict(), words.rules(rules), words.goal(rules))
    assert len(made & set(every_house_rule())) > 300
    assert len(made & set(SETUPS)) > 10


def test_two_play_spicy(visitor, host):
    page = visitor(f"{host.url}#/new")
    expect(button(page, "Spicy for two")).to_be_hidden()
    page.get_by_text("House rules", exact=True).click()
    button(page, "Spicy for two").click()
    expect(page.locator(".house")).to_contain_text("10 cards lie on the table")
    page.get_by_label("Seat 2", exact=True).select_option(label="Sharp bot")
    page.get_by_label("Fast", exact=True).check()
    button(page, "Deal the cards").click()
    expect(page.locator(".slot")).to_have_count(10, timeout=60_000)
    play(page)
    saved = json.loads(record(page))
    game = Game.from_record(Record.from_dict(saved))
    assert (saved["version"], game.rules) == (2, Rules("spicy", 2, highest=10, hand_size=10))
    assert game.over
