"""The coach's review of a game, as lines of text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from trio_game.words.teller import Json, Teller

_BAR, _WIDTH = 10, 72
# These reasons name the other card and its chance already.
_TOLD = ("likelier", "close", "estimated")


def review_lines(teller: Teller, review: Json) -> Iterator[str]:
    words, turns = teller.words, review["turns"]
    if others := review["stood_in"]:
        yield words("review.stood_in", turns=words.listed(others), count=len(others))
    if not turns:
        yield from () if others else [words("review.no_turns")]
        return
    yield words("review.bars")
    yield from _chart(teller, turns)
    if not all(turn["exact"] for turn in turns):
        yield f"~ {words('coach.estimate')}"
    if review["outlook"]:
        yield from ("", *_outlook(teller, review["outlook"]))
    yield from ("", words("review.moments"))
    for turn in (turns[index] for index in review["moments"]):
        label = words("replay.turn", turn=turn["turn"])
        yield f"  {words.labelled(label, teller.say(turn['reason']))} ({_when(teller, turn)})"
        lines = *_better(teller, turn), *_notes(teller, turn), *_expert(teller, turn)
        yield from (f"    {line}" for line in lines)
    mistakes = sum(turn["mistake"] for turn in turns)
    yield from ("", words("review.totals", mistakes=mistakes, **review["recall"]))


def _chart(teller: Teller, turns: Sequence[Json]) -> Iterator[str]:
    words = teller.words
    heads = words("review.turn"), words("review.played"), words("review.best")
    rows = [(str(t["turn"]), words.percent(t["played"]), words.percent(t["best"])) for t in turns]
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    head, *figures = ("  ".join(map(str.rjust, row, widths)) for row in (heads, *rows))
    yield f"{head}  {'':{_BAR}}  {words('review.cards')}"
    for turn, row in zip(turns, figures, strict=True):
        played, best = (round(turn[key] * _BAR) for key in ("played", "best"))
        bar = ("#" * played).ljust(best, "+").ljust(_BAR, ".")
        cards = " ".join(str(reveal["value"]) for reveal in turn["reveals"])
        verdict = words.lower(f"verdict.{turn['kind']}")
        yield f"{row}{' ' if turn['exact'] else '~'} {bar}  {cards:<8}  {verdict}"
        if turn["better"] or turn["reason"]["code"].startswith("good_"):
            yield f"      {teller.say(turn['reason'])} ({_when(teller, turn)})"
        yield from (f"      {line}" for line in _notes(teller, turn))


def _outlook(teller: Teller, outlook: Json) -> Iterator[str]:
    words, chances = teller.words, outlook["chances"]
    figures = " ".join(str(round(100 * chance)) for chance in chances)
    yield words.labelled(
        words(teller.personal("review.winning"), player=teller.player), words("review.by_turn")
    )
    yield from wrap(figures, _WIDTH, initial_indent="  ", subsequent_indent="  ")
    rows = {
        "review.share": words.percent(outlook["share"]),
        "review.choices": _signed(teller, -outlook["cost"]),
        "review.luck": _signed(teller, outlook["luck"]),
        "review.so_far" if 0 < chances[-1] < 1 else "review.end": words.percent(chances[-1]),
    }
    for key, figure in rows.items():
        yield f"  {words.labelled(words(teller.personal(key), player=teller.player), figure)}"
    if outlook["summary"]:
        yield teller.say(outlook["summary"])
    yield words("review.estimated")


def _signed(teller: Teller, chance: float) -> str:
    return f"{'-' if chance < 0 else '+' if chance else ''}{teller.points(abs(chance))}"


def _expert(teller: Teller, turn: Json) -> Iterator[str]:
    if turn["expert_agrees"]:
        yield teller.words("review.agrees")
    if expert := turn["expert"]:
        when = teller.words(f"review.at_card.{turn['expert_at']}")
        yield f"{teller.say(expert['reason'])} ({when})"
    if turn["cost"]:
        yield teller.words("review.cost", points=teller.points(turn["cost"]))


def _when(teller: Teller, turn: Json) -> str:
    return teller.words(f"review.at_card.{turn['move'] - turn['start']}")


def _notes(teller: Teller, turn: Json) -> list[str]:
    return [teller.say(note) for note in turn["notes"] if note != turn["reason"]]


def _better(teller: Teller, turn: Json) -> Iterator[str]:
    better, words = turn["better"], teller.words
    if not better or (turn["reason"]["code"] in _TOLD and not better["reasoning"]):
        return
    if turn["kind"] == "gift":
        key = "review.safer"
    elif turn["mistake"]:
        key = "review.better_sure" if better["chance"] == 1 else "review.better"
    else:
        key = "review.other"
    yield words(key, card=teller.card(better["card"]), chance=words.percent(better["chance"]))
    yield from (f"- {teller.say(step)}" for step in better["reasoning"])
