"""A result in words, for the terminal, the report and a notebook. It reads what `--json` prints."""

from collections.abc import Iterator
from typing import Any

from trio_game.arena.match import Contest, League
from trio_game.bots.scale import ANCHORS, PINNED
from trio_game.rules import Rules
from trio_game.words import safe

Json = dict[str, Any]

_COUNTS = ("one trio", *(f"{count} trios" for count in ("two", "three", "four", "five", "six")))
_NAMED_IN_BRIEF = 6


def lines(match: Contest, result: Json) -> Iterator[str]:
    """What `print` shows."""
    yield from overview(match, result)
    for forfeit in first_forfeits(result):
        yield from forfeit_lines(match, forfeit, "timeout=")


def overview(match: Contest, result: Json) -> Iterator[str]:
    yield f"{heading(match, result)}\n"
    rows = standings(match, result, 60)
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
    if said := list(notes(match, result)):
        yield from ("", *said)


def heading(match: Contest, result: Json) -> str:
    played = f"{result['games']:,} games, {result['unfinished']:,} unfinished"
    return f"{match.rules}: {played}, seed {match.seed}"


def in_brief(match: Contest, result: Json) -> str:
    rows = standings(match, result, 20)[1:]
    bots = [f"{name} {figure}" for name, figure, *_ in rows[:_NAMED_IN_BRIEF]]
    return f"{result['games']:,} games: {', '.join(bots + ['…'] * (len(rows) > len(bots)))}"


def ranked(match: Contest, result: Json) -> list[Json]:
    """A league's bots best first, and a match's as they were given."""
    bots: list[Json] = result["bots"]
    return sorted(bots, key=lambda bot: -bot["rating"]) if isinstance(match, League) else bots


def standings(match: Contest, result: Json, longest_name: int = 200) -> list[list[str]]:
    """A table's header and rows."""
    league = isinstance(match, League)
    main, form = ("rating", ".0f") if league else ("win_rate", ".1%")
    counts = ["games"] * league + ["wins", "forfeits"]
    rows = [["bot", main.replace("_", " "), "95% interval", *counts]]
    for bot in ranked(match, result):
        interval = f"{bot['low']:{form}} to {bot['high']:{form}}"
        figures = f"{bot[main]:{form}}", "pinned" if bot["low"] == bot["high"] else interval
        rows.append([label(bot["name"], longest_name), *figures, *(f"{bot[n]:,}" for n in counts)])
    return rows


def label(name: str, longest: int) -> str:
    """Checkpoints' names differ at the end, so a long one loses its middle."""
    start = longest // 3
    return safe(name if len(name) <= longest else f"{name[:start]}…{name[start + 1 - longest :]}")


def notes(match: Contest, result: Json) -> Iterator[str]:
    if isinstance(match, League):
        yield scale(match, result)
    if median := result["median_turns"]:
        length = f"{median:,} turns"
        if mean := result["mean_turns"]:
            length += ", and the mean {mean:.1f} ({low:.1f} to {high:.1f})".format(**mean)
        ways = (f"{way(by, match.rules)} {_share(one)}" for by, one in result["won_by"].items())
        yield f"The median game took {length}."
        start, fair = _share(result["by_place"][0]), 1 / match.sides
        yield f"The side that started won {start}, where a fair share is {fair:.1%}."
        yield f"Won by {', '.join(ways)}."


def _share(share: Json) -> str:
    return "{rate:.1%} ({low:.1%} to {high:.1%})".format(**share)


def scale(match: Contest, result: Json) -> str:
    """How a league's ratings are pinned."""
    levels = [str(match.entrants[at]) for at in result["anchors"]]
    if not levels:
        return (
            f"These bots average {ANCHORS[PINNED]:.0f}, so only their differences count. "
            f"Add {PINNED} for the club's scale."
        )
    mean = sum(ANCHORS[level] for level in levels) / len(levels)
    pinned = f"{' and '.join(levels)} {'average' if levels[1:] else 'stands at'} {mean:.0f}"
    return f"On the club's scale, where {pinned}."


def way(won_by: str, rules: Rules) -> str:
    if won_by == "three":
        return _COUNTS[(rules.trios_to_win or 0) - 1]
    return "the sevens" if won_by == "sevens" else "two linked trios"


def first_forfeits(result: Json) -> list[Json]:
    """The earliest of each bot."""
    return list({one["bot"]: one for one in reversed(result["failures"])}.values())


def forfeit_lines(match: Contest, forfeit: Json, timeout: str) -> Iterator[str]:
    """`timeout` is how the reader would set that."""
    name = match.names[forfeit["bot"]]
    yield "\n" + safe(f"{name} forfeited game {forfeit['game']}: it {forfeit['reason']}.")
    if forfeit["kind"] == "timeout":
        yield f"To give it longer, raise {timeout}, which is now {match.timeout:g}."
    if forfeit["stderr"].strip():
        yield "The end of its standard error:"
        yield from (f"  {safe(line, 300)}" for line in forfeit["stderr"].splitlines()[-20:])
