"""`trio bot`."""

import json
import subprocess

import pytest

from tests.arena import entrants
from tests.cli.running import trio
from tests.support import TRIO, cases
from trio_game import read_request

REQUESTS = [case.values[0]["request"] for case in cases("requests")]


def test_it_answers_each_request_at_once_and_ends_with_its_input():
    pipe = subprocess.PIPE
    with subprocess.Popen([*TRIO, "bot", "casual"], stdin=pipe, stdout=pipe, text=True) as bot:
        for request in REQUESTS:
            print(json.dumps(request | {"new": 1}), "\n", file=bot.stdin, flush=True)
            assert bot.stdout.readline().strip() in request["legal"]
    assert bot.returncode == 0


def test_a_class_gets_its_arguments():
    done = trio("bot", f"{entrants.__file__}:Nth(index=-1)", input=json.dumps(REQUESTS[0]))
    assert done.stdout == f"{read_request(REQUESTS[0]).legal[-1]}\n"
    done = trio("bot", "expert(weights=absent.npy)", input="")
    assert (done.returncode, "absent.npy: No such file" in done.stderr) == (2, True)


def test_one_instance_answers_every_request_even_if_it_is_false():
    done = trio("bot", f"{entrants.__file__}:Counts", input=f"{json.dumps(REQUESTS[0])}\n" * 2)
    assert done.stdout.splitlines() == [*map(str, read_request(REQUESTS[0]).legal[1:3])]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("hello", "not JSON"), ("{}", '"rules" is missing'), (" " * 5_000_000, "4 MiB")],
    ids=["text", "empty", "huge"],
)
def test_a_bad_request_is_named_by_its_line(line, cause):
    done = trio("bot", "sharp", input=f"{json.dumps(REQUESTS[0])}\n{line}\n")
    assert (done.returncode, done.stdout.count("\n")) == (2, 1)
    assert "line 2" in done.stderr
    assert cause in done.stderr
