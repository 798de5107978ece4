"""The memory aids and the coach's chances, for both the full screen and `--plain`."""

from collections.abc import Iterator, Sequence

from trio_game.coach.shapes import Advice, Guess
from trio_game.tables.shapes import Seen
from trio_game.terminal.scene import Scene
from trio_game.words import Words

_LIKELIEST = 3


def marks(scene: Scene) -> Iterator[Seen]:
    """What the memory aid recalls of the cards that the player cannot see now."""
    for mark in aid["marks"] if (aid := scene.own["aid"]) else ():
        cards = scene.game["table"] if mark["seat"] is None else scene.game["hands"][mark["seat"]]
        if mark["seat"] != 0 and cards[mark["index"]] is None:
            yield mark


def notes(scene: Scene) -> list[str]:
    """The marks in words, hands first. A card is named from the nearer end of its hand."""
    hands, cards = scene.game["hands"], []
    for mark in sorted(marks(scene), key=lambda mark: (mark["seat"] or len(hands), mark["index"])):
        below = mark["index"]
        above = below if mark["seat"] is None else len(hands[mark["seat"]]) - 1 - below
        where = {"end": "low" if below <= above else "high", "depth": min(below, above)}
        cards.append(f"{scene.teller.card({**mark, **where})} ({mark['value']})")
    seen = [scene.words("aid.seen_cards", cards=", ".join(cards))] if cards else []
    return [*seen, *before_swap(scene)]


def before_swap(scene: Scene) -> Iterator[str]:
    """A swap may move any card of a hand, so these numbers have no place to be marked in."""
    aid, words = scene.own["aid"], scene.words
    hands = [
        f"{scene.names[seat]} {', '.join(map(str, values))}"
        for seat, values in enumerate((aid and aid["before_swap"]) or ())
        if seat and values
    ]
    if hands:
        yield f"{words('aid.before_swap')} {'; '.join(hands)}"


def last_turn(scene: Scene) -> Iterator[str]:
    if (aid := scene.own["aid"]) and (last := aid["last_turn"]) and not scene.game["show"]:
        seat, values = last["seat"], ", ".join(str(card["value"]) for card in last["cards"])
        shown = scene.words(f"aid.last.{scene.teller.person(seat)}", name=scene.names[seat])
        yield f"{shown} {values}"


def chances(scene: Scene, advice: Advice) -> Iterator[str]:
    """Each card that is not the player's own, with its range and its likeliest numbers."""
    words = scene.words
    if advice["expert"]:
        yield from (scene.teller.expert(advice["expert"]), "")
    yield words("coach.about")
    if not advice["exact"]:
        yield words("coach.estimate")
    rivals = zip(scene.names[1:], advice["hands"][1:], strict=True)
    groups: list[tuple[str, Sequence[Guess | None]]] = [*rivals]
    for title, guesses in (*groups, (words("table.cards"), advice["table"])):
        if any(guesses):
            yield from ("", title)
        for position, guess in enumerate(guesses, 1):
            if guess:
                card = words("coach.position", position=position)
                yield f"  {words.labelled(card, _guess(words, guess))}"


def _guess(words: Words, guess: Guess) -> str:
    if guess["low"] == guess["high"]:
        return words("coach.must_be", number=words.number(guess["low"]))
    best = sorted(guess["chances"].items(), key=lambda item: -item[1])[:_LIKELIEST]
    likeliest = ", ".join(f"{number} ({words.percent(chance)})" for number, chance in best)
    return f"{words('coach.range', low=guess['low'], high=guess['high'])} · {likeliest}"
