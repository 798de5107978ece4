"""Turn recorded games into observations and actions, for imitation learning.

trio arena sharp casual casual --games 300 --records games.jsonl
python examples/imitate.py games.jsonl moves.npz --bot sharp
"""

import argparse
import json

import numpy as np

from trio_game import Game, Record
from trio_game.envs import observe, to_action


def decisions(line, bot=None):
    """For each move of one game: what its seat saw, what it did, and whether it went on to win."""
    record = Record.from_dict(line)
    game = Game.from_record(record, upto=0)
    for move in record.moves:
        # In a swap round several seats are asked at once, and the move says whose it is.
        seat = move.target if move.kind in ("offer", "keep") else game.to_act
        if bot in (None, record.names and record.names[seat]):
            view = game.view(seat)
            yield observe(view) | {"action": to_action(move, view), "won": seat in line["winners"]}
        game.play(move)


def dataset(path, bot=None):
    with open(path, encoding="utf-8") as lines:  # noqa: PTH123
        # `game` is for splitting the data: one game's moves in both halves would flatter a test.
        # It counts from 1, as `trio replay --game` does.
        rows = [
            row | {"game": number}
            for number, line in enumerate(filter(str.strip, lines), 1)
            for row in decisions(json.loads(line), bot)
        ]
    if not rows:
        raise ValueError(f"no moves by {bot or 'anyone'}")
    return {key: np.array([row[key] for row in rows]) for key in rows[0]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", help="a .jsonl file from trio arena or trio league")
    parser.add_argument("output", help="the .npz file to write")
    parser.add_argument("--bot", help="only this bot's moves")
    options = parser.parse_args()
    try:
        arrays = dataset(options.games, options.bot)
        np.savez_compressed(options.output, **arrays)
    except OSError as error:
        parser.error(str(error))
    except KeyError as error:
        parser.error(f"{options.games} has a game without {error}")
    except ValueError as error:
        parser.error(f"{options.games}: {error}")
    for key, array in arrays.items():
        print(f"{key:<12}{array.shape}")
