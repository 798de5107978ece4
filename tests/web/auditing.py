"""Checks that any screen must pass."""

from tests.support import ROOT, missing

SIZES = [(360, 512), (390, 750), (640, 280), (1280, 800)]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

FAULTS = """() => {
  const faults = [];
  const name = (element) => element.ariaLabel ?? element.textContent;
  for (const box of [document.documentElement, ...document.querySelectorAll(".swap")]) {
    if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) {
      faults.push(`${box.localName} scrolls`);
    }
  }
  const inside = ({ left, top, right, bottom }, slack) =>
    Math.min(left, top, innerWidth - right, innerHeight - bottom) >= -slack;
  const scope = document.querySelector(".swap") ?? document;
  for (const target of scope.querySelectorAll("button:not(.emotes *, .words *), summary")) {
    const box = target.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (Math.min(box.width, box.height) < 43.99) faults.push(`${name(target)} is small`);
    if (!inside(box, 0)) faults.push(`${name(target)} is outside`);
    else if (!target.contains(top)) faults.push(`${name(target)} is covered`);
  }
  for (const numeral of scope.querySelectorAll("[data-up] .numeral, [data-own] .numeral")) {
    const box = numeral.getBoundingClientRect();
    if (!inside(box, 4)) faults.push(`${numeral.textContent} is outside`);
  }
  return faults;
}"""


class Audit:
    """Runs axe-core on a page once a selector is there, and keeps what it `found`."""

    def __init__(self, page):
        if not AXE.exists():
            missing("axe-core", "npm ci")
        self.page, self.found = page, {}
        page.evaluate(AXE.read_text())

    def __call__(self, name, selector, **wait):
        page = self.page
        page.wait_for_selector(selector, **wait)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        for rule in page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]:
            self.found[name, rule["id"]] = [node["html"][:120] for node in rule["nodes"]]
