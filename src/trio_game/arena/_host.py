"""The process in which a Python class plays.

It says `ready`, or why it cannot load the class or, with `--try`, make an instance. Then each line
in is a seed, a space and a request. A new seed means a new game, and so a new instance. The other
instances go, unless their seeds follow it, after commas.
"""

import json
import sys
from typing import Any

from trio_game.arena.classes import load_class, new_bot, take_standard_streams, try_out
from trio_game.rules import TrioError, read_request


def _serve(spec: str, trial: bool) -> None:
    lines, answers = take_standard_streams()
    try:
        kind = load_class(spec)
        if trial:
            try_out(kind, spec)
    except TrioError as error:
        print(" ".join(str(error).split())[:900], file=answers)
        return
    print("ready", file=answers)
    bots: dict[int, Any] = {}
    for line in lines:
        seeds, _, request = line.partition(b" ")
        seed, *others = map(int, seeds.split(b","))
        bots = {each: bots[each] for each in (seed, *others) if each in bots}
        if seed not in bots:
            bots[seed] = new_bot(kind, seed)
        # Parsed here, since the size limit on other people's requests is not meant for our own.
        move = bots[seed].choose(read_request(json.loads(request)))
        print(" ".join(str(move).split())[:200], file=answers)


if __name__ == "__main__":
    _serve(sys.argv[1], "--try" in sys.argv[2:])
