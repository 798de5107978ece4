"""A match on a real Dask scheduler with two worker processes."""

import json
import sys

import pytest

from tests.arena import entrants
from tests.cli.running import trio, trio_here
from tests.support import free_port, missing
from trio_game import TrioError, _cluster
from trio_game.arena import League, Match, run_league, run_match
from trio_game.bots import make_bot


@pytest.fixture
def distributed():
    try:
        import distributed
    except ImportError:
        missing("Dask", 'pip install ".[dask]"')
    return distributed


def test_a_cluster_gives_the_same_result(distributed, tmp_path):
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        local_directory=tmp_path / "dask",
    ) as local:
        bots, address = ["sharp", f"{entrants.__file__}:Chatty"], local.scheduler_address
        flags = ["--mode", "nana", "--games", 52, "--seed", 3, "--max-turns", 8, "--json"]
        done = trio("arena", *bots, *flags, "--scheduler", address, "--records", tmp_path / "there")
        assert done.returncode == 0, done.stderr
        match = Match(bots, "nana", games=52, seed=3, max_turns=8)
        assert json.loads(done.stdout) == run_match(match, records=tmp_path / "here").to_dict()
        for file in (tmp_path / "here").iterdir():
            assert file.read_text() == (tmp_path / "there" / file.name).read_text()
        live = {"made": lambda seed: make_bot("casual", seed), "kept": make_bot("sharp")}
        league = League(live, games=80, seed=3, max_turns=12)
        there = run_league(league, scheduler=address, records=tmp_path / "there.jsonl")
        assert there.to_dict() == run_league(league, records=tmp_path / "here.jsonl").to_dict()
        assert (tmp_path / "there.jsonl").read_text() == (tmp_path / "here.jsonl").read_text()
        with pytest.raises(TrioError, match=r"^cannot load absent\.py:Bot"):
            run_match(Match(["sharp", "absent.py:Bot"], "nana"), scheduler=address)


@pytest.mark.usefixtures("distributed")
def test_a_scheduler_that_is_not_there(monkeypatch):
    monkeypatch.setattr(_cluster, "_CONNECT_SECONDS", 0.1)
    with pytest.raises(TrioError, match="cannot reach the scheduler"):
        run_match(Match(["sharp"] * 3), scheduler=f"tcp://127.0.0.1:{free_port()}")
    for address in "", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:99999", "http://127.0.0.1:1":
        with pytest.raises(TrioError, match="not a scheduler's address"):
            run_match(Match(["sharp"] * 3), scheduler=address)


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = trio_here(capsys, "arena", *["sharp"] * 3, "--scheduler", "")
    assert status == 2
    assert ".[dask]" in err
