"""A result as one HTML page, with no script and nothing to fetch, or as a notebook's output."""

import json
from collections.abc import Sequence
from html import escape

from trio_game.arena import summary
from trio_game.arena.match import Contest, League
from trio_game.arena.plots import bars, histogram, ratings, spans
from trio_game.arena.statistics import Share
from trio_game.arena.summary import Json
from trio_game.bots.scale import ANCHORS
from trio_game.words import safe

Counts = dict[int, int]

_PLACES = ("starts", "second", "third", "fourth", "fifth", "sixth")

_STYLE = """
:root { color-scheme: light dark; --page: #f5f2ea; --card: #fff; --ink: #1e2a28; --soft: #5a6865;
  --rule: #e0ddd3; --bar: #52b39d; --gold: #e8b339; --fair: #c4432b }
@media (prefers-color-scheme: dark) { :root { --page: #121a19; --card: #1c2725; --ink: #eef2ef;
  --soft: #a3b1ad; --rule: #33413e; --bar: #2b8a75; --gold: #b58620; --fair: #ff8f78 } }
body { margin: 0 auto; padding: 1.5rem 1rem; max-width: 66rem; background: var(--page);
  color: var(--ink); font: 16px/1.45 system-ui, sans-serif }
h1 { margin: 0; font-size: 1.7rem } h2 { margin: 0; font-size: 1.1rem }
p { margin: .2rem 0 1rem; color: var(--soft) }
main { display: grid; gap: 1rem;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)) }
section { min-width: 0; padding: 1rem 1.2rem; border-radius: .7rem; background: var(--card);
  overflow-x: auto }
section p { font-size: .9rem } .wide { grid-column: 1 / -1 }
svg { display: block; width: 100%; max-width: 36rem }
text { font-size: 12px; fill: var(--soft); text-anchor: middle }
.label { font-size: 13px; font-weight: 600; fill: var(--ink) }
.start { text-anchor: start } .end { text-anchor: end }
.bar { fill: var(--bar) } .gold { fill: var(--gold) }
.grid { stroke: var(--rule) } .axis { stroke: var(--soft) }
.whisker { fill: none; stroke: var(--ink); stroke-width: 1.5 }
.fair { stroke: var(--fair); stroke-width: 2; stroke-dasharray: 3 2 }
table { width: 100%; border-collapse: collapse; font-size: .9rem;
  font-variant-numeric: tabular-nums }
th, td { padding: .35rem .3rem; border-bottom: 1px solid var(--rule); text-align: right }
td { white-space: nowrap }
th:first-child, td:first-child { min-width: 6em; text-align: left; white-space: normal;
  overflow-wrap: anywhere }
summary { margin-top: .5rem; cursor: pointer; overflow-wrap: anywhere }
pre { max-height: 14rem; padding: .6rem; overflow: auto; border-radius: .4rem;
  background: var(--page); font-size: .8rem; white-space: pre-wrap; overflow-wrap: anywhere }
"""


def page(match: Contest, result: Json, lengths: Counts, claims: dict[int, Counts]) -> str:
    """`result` is what `--json` prints. The plots also need the counts, which it leaves out."""
    title = f"Trio {'league' if isinstance(match, League) else 'arena'}: {match.rules}"
    stopped = f" of {match.games:,}, stopped early" if result["interrupted"] else ""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{_STYLE}</style>
<h1>{title}</h1>
<p>{result["games"]:,} games{stopped}, {result["unfinished"]:,} unfinished, seed {match.seed}.
Each deal was played {match.sides} times with the bots rotated, and the 95% intervals allow for
that.</p>
<main>
{"".join(_sections(match, _printable(result), lengths, claims))}</main>
</html>
"""


def fragment(match: Contest, result: Json) -> str:
    """For a notebook, whose styles it leaves alone: a table with a bar for each interval."""
    spans = [(bot["low"], bot["high"]) for bot in summary.ranked(match, result)]
    least = min(low for low, _ in spans) if isinstance(match, League) else 0
    width = max(high for _, high in spans) - least
    bars = [
        f'<div style="width: 12em"><div style="margin-left: {(low - least) / width:.1%}; '
        f'width: {(high - low) / width:.1%}; min-width: 3px; height: .8em; background: #52b39d">'
        "</div></div>"
        for low, high in spans
    ]
    notes = "<br>".join(map(escape, summary.notes(match, result)))
    forfeits = "\n".join(
        line
        for forfeit in summary.first_forfeits(result)
        for line in summary.forfeit_lines(match, forfeit, "timeout=")
    )
    return (
        f"<p><b>{summary.heading(match, result)}</b></p>{_standings(match, result, bars)}"
        f"<p>{notes}</p>" + (f"<pre>{escape(forfeits.strip())}</pre>" if forfeits else "")
    )


def _printable(result: Json) -> Json:
    """With control and direction characters spelt out, in all the text that bots supply."""

    def lines(text: str) -> str:
        return "\n".join(safe(line.expandtabs()) for line in text.splitlines())

    bots = [bot | {"name": safe(bot["name"])} for bot in result["bots"]]
    failures = [
        one | {"reason": safe(one["reason"]), "stderr": lines(one["stderr"])}
        for one in result["failures"]
    ]
    return result | {"bots": bots, "failures": failures}


def _sections(
    match: Contest, result: Json, lengths: Counts, claims: dict[int, Counts]
) -> list[str]:
    bots, median, finished = result["bots"], result["median_turns"], sum(lengths.values())
    fair = finished / max(result["games"], 1) / match.sides
    places = [(_PLACES[at], Share(**share)) for at, share in enumerate(result["by_place"])]
    ways = [(summary.way(by, match.rules), Share(**one)) for by, one in result["won_by"].items()]
    if isinstance(match, League):
        sections = [_ratings(match, result)]
        note = "A forfeit counts as a loss, and a game at the turn cap as nothing."
    else:
        wins = [(bot["name"], Share(bot["win_rate"], bot["low"], bot["high"])) for bot in bots]
        sections = [_section("Wins", "The dashed line is a fair share.", bars("Wins", wins, fair))]
        note = "Wins are counted over all games."
    sections.append(_section("Standings", note, _standings(match, result)))
    if finished:
        sections += [
            _section(
                "The starting player's edge",
                "Wins by place in the order of play, whichever bot sat there.",
                bars("Wins by place", places, fair),
            ),
            _section("How games are won", "As shares of all games.", bars("Ways to win", ways)),
            _section(
                "Game length",
                f"The median is {median:,} turns, and the most {max(lengths):,}.",
                histogram("Games by length", lengths),
            ),
            _section(
                "When each number is claimed",
                "The median, the middle half and the middle 80% of the turns.",
                spans("Turn of each trio", claims, finished),
            ),
        ]
    if result["failures"]:
        details = "".join(_forfeit(bots[one["bot"]]["name"], one) for one in result["failures"])
        sections.append(_section("Forfeits", "The first few of each bot.", details, "wide"))
    return sections


def _section(title: str, note: str, body: str, style: str = "") -> str:
    return f'<section class="{style}"><h2>{title}</h2><p>{note}</p>\n{body}</section>\n'


def _ratings(match: Contest, result: Json) -> str:
    keys, note = ("name", "rating", "low", "high"), summary.scale(match, result)
    rows = [tuple(bot[key] for key in keys) for bot in summary.ranked(match, result)]
    levels = ANCHORS if result["anchors"] else {}
    if levels:
        marks = ", ".join(f"{level} {rating:.0f}" for level, rating in levels.items())
        note += f" Ticks mark the levels: {marks}."
    return _section("Ratings", note, ratings("Ratings", rows, levels.values()))


def _standings(match: Contest, result: Json, last_column: Sequence[str] = ()) -> str:
    header, *rows = ([*map(escape, row)] for row in summary.standings(match, result))
    if last_column:
        header, rows = [*header, ""], [[*a, b] for a, b in zip(rows, last_column, strict=True)]
    body = "".join(f"<tr><td>{'<td>'.join(row)}\n" for row in rows)
    return f"<table><tr><th>{'<th>'.join(header)}\n{body}</table>"


def _forfeit(name: str, forfeit: Json) -> str:
    summary = f"Game {forfeit['game']}: {name} {forfeit['reason']}"
    stderr = f"Standard error:<pre>{escape(forfeit['stderr'])}</pre>" if forfeit["stderr"] else ""
    return (
        f"<details><summary>{escape(summary)}</summary>{stderr}The request, with seed "
        f"{forfeit['seed']}:<pre>{escape(json.dumps(forfeit['request']))}</pre></details>\n"
    )
