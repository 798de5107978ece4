"""Outside bots, good and bad. As a script: a command bot that does what its argument says."""

import json
import os
import random
import subprocess
import sys
import time
from functools import wraps
from pathlib import Path


class Chatty:
    """Prints, answers with text, and draws from the shared generator."""

    def choose(self, view):
        print("thinking")
        return str(random.choice(view.legal))


class Crash:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        if view.face_up:
            raise KeyError(f"<b>\x1b[2J seed {self.seed}")
        return view.legal[0]


class Spy:
    """Notes its process, seat and seed."""

    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        with Path(os.environ["SPY_LOG"]).open("a") as log:
            print(json.dumps([os.getpid(), view.seat, self.seed, view.dealt]), file=log)
        return view.legal[0]


class Nth:
    """Always plays the legal move with that index."""

    def __init__(self, index, notes=None):
        self.index, self.notes = index, notes and Path(notes).read_text()

    def choose(self, view):
        return view.legal[self.index]


def configured(method):
    return wraps(method)(lambda self, **given: method(self, **{"index": 1} | given))


class Configured(Nth):
    __init__ = configured(Nth.__init__)


class Counts(dict):
    """It has no signature, and is false. Its nth answer is the nth legal move."""

    asked = 0

    def choose(self, view):
        self.asked += 1
        return view.legal[self.asked]


class Unmade(Chatty):
    def __init__(self):
        raise OSError("no weights")


class Quits:
    def choose(self, view):
        sys.exit("enough")


class Dies:
    def choose(self, view):
        os._exit(1)


class Lingers(Chatty):
    """One of game 4 hangs in its finalizer, out of which no exception gets."""

    def __init__(self, seed):
        self.game = seed // 10

    def __del__(self):
        if self.game == 4 and not (log := Path(os.environ["SPY_LOG"])).exists():
            log.touch()
            time.sleep(60)


class Hang:
    """Notes its process, and never answers."""

    def choose(self, view):
        with Path(os.environ["SPY_LOG"]).open("a") as log:
            print(os.getpid(), file=log)
        time.sleep(60)


def main(act):
    rng = random.Random(0)
    if act == "deaf":
        time.sleep(60)
    for line in sys.stdin:
        legal = json.loads(line)["legal"]
        if act == "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
            with Path(os.environ["SPY_LOG"]).open("a") as log:
                print(os.getpid(), child.pid, file=log)
            child.wait()
        elif act == "exit":
            sys.stderr.write("x" * 300_000)
            sys.exit("last words")
        while act == "flood":
            print("x" * 9999, end="")
        answers = {"illegal": "table 99", "twice": f"{legal[0]}\n{legal[0]}\n", "bytes": "\udcff"}
        answer = answers.get(act, rng.choice(legal).upper()) + "\r\n"
        os.write(1, answer.encode(errors="surrogateescape"))


def command(act):
    return f'cmd:"{sys.executable}" -S "{__file__}" {act}'


if __name__ == "__main__":
    main(sys.argv[1])
