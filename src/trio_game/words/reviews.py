"""The coach's review of a game, as lines of text."""

from collections.abc import Iterator, Sequence

from trio_game.words.teller import Json, Teller

_BAR = 10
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
    yield from ("", words("review.moments"))
    for turn in (turns[index] for index in review["moments"]):
        label = words("replay.turn", turn=turn["turn"])
        yield f"  {words.labelled(label, teller.say(turn['reason']))} ({_when(teller, turn)})"
        lines = *_better(teller, turn), *_notes(teller, turn)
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
        if turn["better"]:
            yield f"      {teller.say(turn['reason'])} ({_when(teller, turn)})"
        yield from (f"      {line}" for line in _notes(teller, turn))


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
