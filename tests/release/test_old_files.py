"""Files that the release wrote still open whole."""

import json
import shutil

import numpy as np

from tests.bots.playthroughs import played, playthrough
from tests.cli.running import trio, trio_here
from tests.release.stored import STORED, cut_to, read
from trio_game import Game, Record, Rules
from trio_game.bots.expert import Expert


def test_a_terminal_save_goes_on_in_mid_turn_with_its_bots(tmp_path):
    then, save = read("terminal_save.json"), tmp_path / "terminal" / "game-1.json"
    save.parent.mkdir()
    shutil.copy(STORED / "terminal_save.json", save)
    done = trio("play", "--plain", "--data", tmp_path, input="my high\n")
    assert (done.returncode, done.stderr) == (0, "")
    # That is a miss, and the next seat, a `sharp`, remembers where the 12s are.
    expected = then | {"moves": [*then["moves"], "high 0", "high 2", "high 0", "high 3"]}
    assert cut_to(json.loads(save.read_text(encoding="utf-8")), expected) == expected


def test_each_game_of_a_history_download_replays_to_its_result():
    games = read("history_download.json")["games"]
    ends = [Game.from_record(Record.from_dict(game["record"])) for game in games]
    assert [list(end.winners) for end in ends] == [game["winners"] for game in games]


def test_a_weights_file_makes_the_same_moves():
    expert = Expert(weights=STORED / "weights.npy")
    setups = Rules("simple", 4), Rules("spicy", 4, teams=True), Rules("nana", 2)
    games = [playthrough(played(expert, rules, 1), 1) for rules in setups]
    assert "\n\n".join(games) + "\n" == (STORED / "weights_games.txt").read_text(encoding="utf-8")


def test_a_training_run_goes_on(tmp_path, capsys):
    """It was made by `trio train FOLDER --steps 1 --seed 5`."""
    shutil.unpack_archive(STORED / "training_run.tar.xz", tmp_path, filter="data")

    def is_kept(old, new):
        """Every number is where it was, in a matrix that may have grown by zeros."""
        if not old.dtype.names:
            corner = new[tuple(map(slice, old.shape))]
            return np.array_equal(corner, old) and np.count_nonzero(new) == np.count_nonzero(old)
        parts = [new["reader"], new["policy"]] if "policy" in new.dtype.names else [new]
        fields = {name: part[name] for part in parts for name in part.dtype.names}
        return all(is_kept(old[name], fields[name]) for name in old.dtype.names)

    # With no step left to take, it reads the whole state and writes both files from it.
    then = {name: np.load(tmp_path / name) for name in ("run.npy", "weights.npy")}
    (tmp_path / "weights.npy").unlink()
    status, out, _ = trio_here(capsys, "train", tmp_path, "--seed", 5)
    assert (status, "Step 1 of 1, 32 games" in out) == (0, True)
    assert all(is_kept(old, np.load(tmp_path / name)) for name, old in then.items())

    status, out, _ = trio_here(capsys, "train", tmp_path, "--steps", 2)
    assert (status, "Step 2 of 2, 64 games" in out) == (0, True)
    view = Game.deal(Rules("simple", 4), seed=1, first=0).view(0)
    assert Expert(weights=tmp_path / "weights.npy").choose(view) in view.legal
