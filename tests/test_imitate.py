"""examples/imitate.py, on what the arena writes."""

import json
import runpy
import sys

import numpy as np
import pytest

from tests.support import ROOT
from trio_game import Game, Record
from trio_game.arena import Match, run_match
from trio_game.envs import observe, to_move


def imitate(monkeypatch, *args):
    monkeypatch.setattr(sys, "argv", ["imitate.py", *map(str, args)])
    runpy.run_path(str(ROOT / "examples" / "imitate.py"), run_name="__main__")


def test_the_actions_play_the_games_again_and_one_bot_can_be_picked(tmp_path, monkeypatch, capsys):
    file = tmp_path / "games.jsonl"
    run_match(Match(["sharp", "casual"], teams=True, games=2, seed=1), records=file)
    imitate(monkeypatch, file, tmp_path / "all.npz")
    imitate(monkeypatch, file, tmp_path / "sharp.npz", "--bot", "sharp")
    data, sharp = (dict(np.load(tmp_path / name)) for name in ("all.npz", "sharp.npz"))
    by_sharp = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        record, seats = Record.from_dict(json.loads(line)), []
        game, rows = Game.from_record(record, upto=0), data["game"] == number
        for seen, action in zip(data["observation"][rows], data["action"][rows], strict=True):
            seats.append(game.to_act)
            view = game.view(game.to_act)
            assert (seen == observe(view)["observation"]).all()
            game.play(to_move(action, view))
        assert game.record().moves == record.moves
        assert data["won"][rows].tolist() == [seat in game.winners for seat in seats]
        by_sharp += [record.names[seat] == "sharp" for seat in seats]
    assert data["action_mask"][range(len(by_sharp)), data["action"]].all()
    assert all(np.array_equal(sharp[key], data[key][by_sharp]) for key in data)
    with pytest.raises(SystemExit):
        imitate(monkeypatch, file, tmp_path / "none.npz", "--bot", "shrap")
    assert "no moves by shrap" in capsys.readouterr().err


@pytest.mark.parametrize(("text", "cause"), [(None, "No such file"), ("games", "Expecting value")])
def test_a_bad_file_is_refused_in_a_line(text, cause, tmp_path, monkeypatch, capsys):
    if text:
        (tmp_path / "games.jsonl").write_text(text)
    with pytest.raises(SystemExit):
        imitate(monkeypatch, tmp_path / "games.jsonl", tmp_path / "moves.npz")
    assert cause in capsys.readouterr().err
