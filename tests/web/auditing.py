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
  const targets = "button:not(.picker *, .emotes *, .words *), summary";
  for (const target of scope.querySelectorAll(targets)) {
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

# Whatever there is to read at a table, and how it is hidden: covered, cut off, spilt or tiny.
OVERLAPS = """() => {
  const table = document.querySelector("trio-table"), faults = new Set();
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const KINDS = `marks end-label numeral tag trios needs name avatar caption offered swap tools
    strip place plate end bar panel`.split(/\\s+/);
  const kind = (element) => element &&
    (KINDS.find((name) => element.classList.contains(name)) ?? kind(element.parentElement));
  const within = (box, edge) => Math.min(box.left - edge.left, edge.right - box.right,
    box.top - edge.top, edge.bottom - box.bottom) > -1;

  let inked;
  // The ink of each line, since a font's box is much taller than its letters.
  function ink(text) {
    const parent = text.parentElement, style = getComputedStyle(parent);
    const font = `${style.fontWeight} 100px ${style.fontFamily}`;
    if (font !== inked) pen.font = inked = font;
    const size = pen.measureText(text.data), range = new Range();
    const tall = size.fontBoundingBoxAscent + size.fontBoundingBoxDescent;
    range.selectNode(text);
    return [...range.getClientRects()].filter((box) => box.width).map((box) => {
      const unit = box.height / tall, base = box.top + size.fontBoundingBoxAscent * unit;
      const top = base - size.actualBoundingBoxAscent * unit;
      const height = base + size.actualBoundingBoxDescent * unit - top;
      // The box of a card that is turned in a fan is wider than its numeral.
      const side = parent.closest("svg") ? box.width * 0.12 : 0;
      return new DOMRect(box.x + side, top, box.width - 2 * side, height);
    });
  }

  // Where a painted box meets the ink, hit testing tells which of them is in front.
  function coverers(element, box) {
    const found = new Set();
    for (const [other, at] of painted) {
      const left = Math.max(box.left, at.left) + 1, right = Math.min(box.right, at.right) - 1;
      const top = Math.max(box.top, at.top) + 1, bottom = Math.min(box.bottom, at.bottom) - 1;
      if (left > right + 1 || top > bottom + 1) continue;
      // The cross on a miss is a pseudo-element, which is hit as its place.
      const own = other.contains(element);
      if (own && !other.matches("[data-up=miss]")) continue;
      if (other.matches(".back") && other.parentElement.contains(element)) continue;
      for (const [x, y] of [[left, top], [right, top], [left, bottom], [right, bottom]]) {
        const stack = document.elementsFromPoint(x, y), depth = stack.indexOf(other);
        const holder = element.closest(".card") ?? element;
        if (depth < 0 || depth > stack.indexOf(holder)) continue;
        found.add(own ? "its cross" : kind(other));
      }
    }
    return found;
  }

  // Hit testing skips what is inert or takes no pointer, though it is there to see.
  // A toast lies over the bar for a moment, by design.
  const sheet = new CSSStyleSheet(), inert = [...document.querySelectorAll("[inert]")];
  sheet.replaceSync("* { pointer-events: auto !important } #toast { display: none !important }");
  if (!window.probed) document.adoptedStyleSheets.push((window.probed = sheet));
  for (const element of inert) element.inert = false;

  const painted = [...document.querySelectorAll("body *:not(svg *)")].flatMap((element) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const paints = element.matches(".card, .icon, [data-up=miss]") || backgroundImage !== "none" ||
      backgroundColor !== "rgba(0, 0, 0, 0)";
    return paints ? [[element, element.getBoundingClientRect()]] : [];
  });
  const scope = table.querySelector("[data-cover]") ?? table, read = [];
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest(".unseen, option, .words")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(parent).fontSize);
    if (!size) continue;
    // A card with one link has it in both corners, and the first is enough.
    if (parent.matches("svg > text ~ text")) continue;
    const fault = (how) => faults.add(`${kind(parent)} "${text.data}" ${how}`);
    const frame = parent.closest(".plate, .bar, .swap, .button, .lines, .end, .slot") ?? table;
    for (const box of ink(text)) {
      if (parent.matches(".name") && parent.scrollWidth > parent.clientWidth) {
        // A long name may be shortened, as long as it can be told from the others.
        if (text.length <= 8 || parent.clientWidth < size * 3) fault("is cut off");
        box.width = parent.clientWidth;
      } else if (parent.scrollWidth > parent.clientWidth + 1 && parent.matches(".caption *")) {
        fault("is cut off");
        continue;
      }
      if (![frame, table].every((each) => within(box, each.getBoundingClientRect()))) {
        fault(`spills out of ${kind(frame)}`);
        continue;
      }
      if (parent.closest(".numeral") ? box.height < 7 : size < 9) fault("is tiny");
      for (const other of coverers(parent, box)) fault(`is under ${other}`);
      if (parent.closest("svg")) continue;
      for (const [other, at] of read) {
        const across = Math.min(box.right, at.right) - Math.max(box.left, at.left);
        const down = Math.min(box.bottom, at.bottom) - Math.max(box.top, at.top);
        if (other !== parent && across > 1 && down > 2) fault(`runs into ${kind(other)}`);
      }
      read.push([parent, box]);
    }
  }
  for (const element of inert) element.inert = true;

  // Your own seat may give way to the swap sheet, and "Partner" to the team's letter.
  const seats = table.querySelector(".swap") ? ".seat:not([data-spot=home])" : ".seat";
  const parts = ":is(.name, .needs, .tag:not(.partner), .tile, .card)";
  for (const part of scope.querySelectorAll(`${seats} ${parts}`)) {
    if (!part.checkVisibility({ visibilityProperty: true })) faults.add(`${kind(part)} is hidden`);
    else if (part.matches(".card") && part.offsetWidth < 12) faults.add("a card is tiny");
  }
  return [...faults];
}"""

# Every option of every select that would not show whole if it were chosen.
CUT_OPTIONS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  return [...document.querySelectorAll("select")].flatMap((select) => {
    if (!select.checkVisibility()) return [];
    const style = getComputedStyle(select), { left, right } = select.getBoundingClientRect();
    const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
    const room = left < 0 || right > innerWidth ? 0 : select.clientWidth - padding;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const cut = ({ text }) => pen.measureText(text).width > room + 1;
    return [...select.options].filter(cut).map(({ text }) => `select "${text}" is cut off`);
  });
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
