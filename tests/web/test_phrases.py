"""Python and the page word the coach's phrases alike."""

import re

import pytest

from tests.words.test_catalogues import ENGLISH
from trio_game.words import LANGUAGES, Teller, Words

NAMES = ["Ana", "ben", "Zoë"]
CODES = sorted(
    key.removeprefix("say.")
    for key in ENGLISH
    if key.startswith("say.") and not re.search(r"(_exactly|squeezed_gone|\.named)$", key)
)
CARDS = [{"seat": None, "index": 2, "end": None, "depth": 0}] + [
    {"seat": seat, "index": 0, "end": end, "depth": depth}
    for seat in (0, 1)
    for end in ("low", "high")
    for depth in range(3)
]
# With halves, which Python would round to the even side.
CHANCES = [0, 0.0001, 0.01, 0.025, 0.125, 0.145, 0.285, 0.3333, 0.5, 0.985, 0.99, 0.9999, 1]
SAY = """async ([languages, names, phrases, yours]) => {
  await (await import("./lib/words.js")).loadWords(languages);
  const { say } = await import("./learn/phrases.js");
  const to = { seats: names.map((name) => ({ name })), seat: 0, yours };
  return phrases.map((phrase) => say(to, phrase));
}"""


def params(at):
    return {
        "card": CARDS[at],
        "chance": CHANCES[at],
        "played": CHANCES[at - 1],
        "safer": CHANCES[at - 2],
        "value": 1 + at % 12,
        "values": [1, 8, 11][: 2 + at % 2],
        "gone": [3, 4, 11][: at % 4],
        "kinds": [5, 6, 9][: 1 + at % 3],
        "cards": 3,
        "places": 2,
        "because": [{"code": "count_gone", "params": {"gone": [2]}}] * (at % 2),
        "low": 8,
        "high": 8 + at % 3,
        "next": 5,
        "seat": 2,
        "turn": at,
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_python_and_the_page_say_the_same(visitor, server, language):
    phrases = [{"code": code, "params": params(at)} for code in CODES for at in range(len(CARDS))]
    page = visitor(server.url, locale=language)
    words = Words(language)
    for yours, teller in ([0], Teller(words, NAMES, 0)), ([], Teller(words, NAMES, None, 0)):
        on_page = page.evaluate(SAY, [LANGUAGES, NAMES, phrases, yours])
        assert [teller.say(phrase) for phrase in phrases] == [
            text.replace("\u2019", "'") for text in on_page
        ]
