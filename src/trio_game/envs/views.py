"""Between a seat's view and an agent's numbers, so that a trained policy can be a bot."""

import operator
from math import prod
from typing import TYPE_CHECKING, Any, SupportsIndex

from trio_game._accelerator import accelerator
from trio_game.envs.settings import Settings, remembers
from trio_game.rules import (
    IllegalMoveError,
    InvalidMoveError,
    Move,
    Reveal,
    Swap,
    TrioError,
    View,
)
from trio_game.rules.errors import quoted

if TYPE_CHECKING:
    from trio_game.kernel import Array

Observation = dict[str, "Array"]

# Three reveals, the outcome, and a swap event for each of three teams.
_EVENTS_A_TURN = 7


def observe(view: View, observation: str = Settings.observation) -> Observation:
    """The `observation` and `action_mask` that the environments give that seat."""
    import numpy as np

    from trio_game.envs.layout import LAYOUT, SIZES, write
    from trio_game.kernel import ACTIONS, knowledge_of

    accelerator.prefer("always")
    seat, memory, hand = _seat(view), remembers(observation), np.array(view.hand, np.int8)
    row, mask = np.empty(LAYOUT.itemsize, np.int8), np.zeros(ACTIONS, np.int8)
    write(knowledge_of(view)[0], seat, hand, _recent(view)[0], memory, row)
    mask[actions_of(view.legal, seat, view.rules.players)] = 1
    return {"observation": row[: SIZES[observation]], "action_mask": mask}


def parts(observation: "Array") -> dict[str, "Array"]:
    """An observation's array, or a batch of them, as named and shaped parts. Nothing is copied."""
    from trio_game.envs.layout import LAYOUT, SIZES

    *batch, size = getattr(observation, "shape", None) or (0,)
    if size not in SIZES.values():
        sizes = " or ".join(map(str, SIZES.values()))
        raise TrioError("bad_observation", f'pass the array under "observation", {sizes} wide')
    fields: Any = LAYOUT.fields
    return {
        name: observation[..., at : at + prod(kind.shape)].reshape(*batch, *kind.shape)
        for name, (kind, at) in fields.items()
        if at < size
    }


def to_action(move: Move | str, view: View) -> int:
    """The action for one of `view.legal`."""
    move = _checked(Move.parse(str(move)), view)
    return actions_of((move,), _seat(view), view.rules.players)[0]


def to_move(action: SupportsIndex, view: View) -> Move:
    """The move for an action that the view's mask allows."""
    return _checked(move_for(action, _seat(view), view.rules.players), view)


def actions_of(moves: tuple[Move, ...], seat: int, players: int) -> list[int]:
    from trio_game.kernel import TABLE, action_of

    return [a if a >= TABLE else (a - 2 * seat) % (2 * players) for a in map(action_of, moves)]


def move_for(action: SupportsIndex, seat: int, players: int) -> Move:
    """What an action means, legal or not."""
    from trio_game.kernel import ACTIONS, move_of

    try:
        index = operator.index(action)
    except TypeError:
        index = -1
    if not 0 <= index < ACTIONS:
        raise InvalidMoveError(
            "not_an_action", f"{quoted(action)} is not an action: they are 0 to {ACTIONS - 1}"
        )
    return move_of((index + 2 * seat) % (2 * players) if index < 2 * players else index, seat)


def _checked(move: Move, view: View) -> Move:
    if move not in view.legal:
        raise IllegalMoveError("not_legal", f"{move} is not open to seat {view.seat} now")
    return move


def _seat(view: View) -> int:
    if view.seat is None:
        raise TrioError("no_seat", "this needs a seat's view, not a spectator's")
    return view.seat


def _recent(view: View) -> "Array":
    """An array of one `RECENT` record, as far as the seat knows it."""
    import numpy as np

    from trio_game.envs.layout import RECENT
    from trio_game.kernel import action_of

    recent, players = np.zeros(1, RECENT), view.rules.players
    action, number, swapped, gave = (recent[k][0] for k in ("action", "number", "swapped", "gave"))
    last, at = (view.first - 1) % players, 0
    # A turn that this cuts short is overwritten by the same seat's next one.
    for event in view.events[-_EVENTS_A_TURN * (players + 1) :]:
        if isinstance(event, Reveal):
            if event.seat != last:
                last, at = event.seat, 0
                number[last] = swapped[last] = 0
            action[last, at], number[last, at] = action_of(event.move), event.value
            at += 1
        elif isinstance(event, Swap):
            swapped[last] |= 1 << event.seats[0]
            if event.gave:
                for seat in event.seats:
                    gave[seat] = event.gave if seat == view.seat else event.got
    recent["last"] = last
    return recent
