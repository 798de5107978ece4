"""The rules on arrays, which Numba can compile for bulk work. Private to this package.

It plays on NumPy records from `new_games` and `new_seats`. `KNOWLEDGE` is what one seat knows:
`play` keeps it up to date, and `knowledge_of(view)` gives the same from a view. `deal`, `seat_all`,
`to_act`, `legal`, `play`, `odds.weighing.weigh` and `bots.counter.counter_action` allocate nothing,
and other `@compiled` code can call them. The last two need an `odds.counting.workspace()` for each
thread.

A `@compiled` function runs as plain Python until `_accelerator.py` turns Numba on. A
`@compiled_twin` has a NumPy version for that time: `odds/dense.py` is the pass to read, and a
differential test holds the compiled one to it.
"""

from trio_game.kernel.actions import ACTIONS, KEEP, TABLE, action_of, move_of
from trio_game.kernel.batch import dealt_game, new_games, new_seats, on_all_cores, play_randomly
from trio_game.kernel.board import GOES_ON, MISS, TRIO, WON_BY, Array, Struct, would_win
from trio_game.kernel.compiling import as_variable, compiled, compiled_twin
from trio_game.kernel.game import GAME, ROUND_CLOSED, deal, legal, random_action, step, to_act
from trio_game.kernel.knowledge import KNOWLEDGE, knowledge_of, play, seat_all, seen_at
from trio_game.kernel.records import record_type

__all__ = [
    "ACTIONS",
    "GAME",
    "GOES_ON",
    "KEEP",
    "KNOWLEDGE",
    "MISS",
    "ROUND_CLOSED",
    "TABLE",
    "TRIO",
    "WON_BY",
    "Array",
    "Struct",
    "action_of",
    "as_variable",
    "compiled",
    "compiled_twin",
    "deal",
    "dealt_game",
    "knowledge_of",
    "legal",
    "move_of",
    "new_games",
    "new_seats",
    "on_all_cores",
    "play",
    "play_randomly",
    "random_action",
    "record_type",
    "seat_all",
    "seen_at",
    "step",
    "to_act",
    "would_win",
]
