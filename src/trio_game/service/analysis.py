"""The analysis page: any view, with its chances and its best move. Nothing is stored."""

from collections.abc import Sequence

from trio_game.coach.onlooker import advice_for
from trio_game.coach.reviewing import check_length
from trio_game.odds import write_view
from trio_game.rules import Game, Miss, NoSwap, Reveal, Swap, Trio, View
from trio_game.service.downloads import name_in_file
from trio_game.service.frames import seat_part
from trio_game.service.hall import Hall
from trio_game.service.host import Effort
from trio_game.service.records import Source, read_record, view_in
from trio_game.service.replies.study import Analysis, NotedTurn, Opened
from trio_game.tables.errors import Refused
from trio_game.tables.screens import cues, game_screen, result_screen, rules_screen, seat_screen

# The bytes of a view of some 500 reveals.
_USUAL_BYTES = 25_000


async def analyse(hall: Hall, asker: str, data: bytes) -> Analysis:
    effort: Effort = "medium" if len(data) <= _USUAL_BYTES else "slow"
    return await hall.thinker.study(asker, effort, _analysis, data)


async def open_view(
    hall: Hall, asker: str, source: Source, seat: int | None = None, move: int | None = None
) -> Opened:
    return await hall.thinker.study(asker, source.effort(judged=True), _opened, source, seat, move)


def _opened(source: Source, seat: int | None, move: int | None) -> Opened:
    """Without a seat it is an onlooker's, unless the source is a view itself."""
    if (noted := view_in(source.data)) and move is None:
        whole = write_view(noted[0], _clean(noted[1]))
        return {"view": whole, "at": len(whole["events"])}
    source, record = read_record(source, seat)
    seat = next(iter(source.yours), None) if source.one_seat else seat
    check_length(len(record.moves))
    names = [played.name or "" for played in source.seats] or record.names
    so_far = write_view(Game.from_record(record, upto=move).view(seat))
    whole = write_view(Game.from_record(record).view(seat), _clean(names))
    return {"view": whole, "at": len(so_far["events"])}


def _clean(names: Sequence[str] | None) -> list[str] | None:
    return None if names is None else [name_in_file(name) or "" for name in names]


def _analysis(data: bytes) -> Analysis:
    if not (noted := view_in(data)):
        raise Refused("bad_record", reason="not_a_view", detail="it is not a view")
    view, names = noted
    game, advice = game_screen(view), advice_for(view)
    if view.winners:
        game["result"] = result_screen(view)
    own, partners = [], []
    if view.seat is not None:
        own = [seat_screen(view)]
        asked = view.seat in view.swapping
        partners = [seat for seat in view.rules.side(view.seat) if asked and seat != view.seat]
    last = [event for event in view.events[-1:] if not isinstance(event, Swap | NoSwap)]
    held = (guess["chances"] for seat in partners for guess in advice["hands"][seat])
    return {
        "rules": rules_screen(view.rules),
        "seats": [seat_part(name_in_file(name)) for name in names or [""] * view.rules.players],
        "seat": view.seat,
        "position": {"game": game, "you": {"host": False, "seats": own}},
        "legal": [] if view.in_swap_round else [str(move) for move in view.lines],
        "advice": advice,
        "marks": [
            {"seat": seat, "index": position, "value": seen.value}
            for (seat, position), seen in view.memory.seen.items()
        ],
        "can_get": sorted({int(number) for chances in held for number in chances}),
        "last": cues(last, len(view.events))[0] if last else None,
        "turns": _turns(view),
    }


def _turns(view: View) -> list[NotedTurn]:
    turns: list[NotedTurn] = []
    values: list[int] = []
    noted = 0
    for event in view.events:
        noted += isinstance(event, Reveal | Swap | NoSwap)
        if isinstance(event, Reveal):
            values.append(event.value)
        elif isinstance(event, Miss | Trio):
            trio, at, turn = isinstance(event, Trio), noted - len(values), len(turns) + 1
            turns.append(
                {"turn": turn, "seat": event.seat, "values": values, "trio": trio, "at": at}
            )
            values = []
    return turns
