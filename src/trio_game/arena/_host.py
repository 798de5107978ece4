"""The process in which a Python class plays.

It says `ready`, or why it cannot load the class. Then each line in is a seed, a space and a
request. A new seed means a new game, and so a new instance.
"""

import json
import sys

from trio_game.arena.classes import load_class, new_bot, take_standard_streams
from trio_game.rules import TrioError, read_request


def _serve(spec: str) -> None:
    lines, answers = take_standard_streams()
    try:
        kind = load_class(spec)
    except TrioError as error:
        print(" ".join(str(error).split())[:900], file=answers)
        return
    print("ready", file=answers)
    playing = None
    for line in lines:
        seed, _, request = line.partition(b" ")
        if seed != playing:
            playing, bot = seed, new_bot(kind, int(seed))
        # Parsed here, since the size limit on other people's requests is not meant for our own.
        move = bot.choose(read_request(json.loads(request)))
        print(" ".join(str(move).split())[:200], file=answers)


if __name__ == "__main__":
    _serve(sys.argv[1])
