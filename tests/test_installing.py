"""Each way to get the game, as a new user would, and away from the checkout."""

import json
import os
import re
import shutil
import site
import subprocess
import sys

import httpx
import pytest

from tests.server.clients import Person
from tests.support import ROOT, Server, missing, posix_only
from trio_game import Game, Rules

UV = [sys.executable, "-m", "uv"]

pytestmark = posix_only


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git") or not (ROOT / ".git").exists():
        missing("git and a git checkout", "apt-get install git, and clone the project")
    folder = tmp_path_factory.mktemp("a clone")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    who = [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "All"]):
        run("git", *command, cwd=folder)
    return folder


def serves_the_game(command, folder, env=None):
    with Server(command=command, cwd=folder, env=env) as server:
        ana = Person(server)
        for link in re.findall(r'(?:src|href)="([^"#]+)"', ana.http.get("").text):
            assert httpx.get(server.url + link, trust_env=False).status_code == 200
        ana.page(ana.table("person casual casual", start=True)).move()


def files_in(folder):
    return {file: file.stat().st_mtime_ns for file in folder.rglob("*")}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_runs_every_command_without_writing_to_its_folder(clone, tmp_path, source):
    if source == "wheel":
        run(*UV, "build", "--wheel", "-o", tmp_path, clone)
        [package] = tmp_path.glob("*.whl")
    else:
        package = f"trio-game @ git+{clone.as_uri()}"
    venv = tmp_path / "venv"
    run(*UV, "venv", "--python", sys.executable, venv)
    run(*UV, "pip", "install", "--python", venv, "--no-deps", package)
    # The libraries come from here, already compiled; the test of ./play installs them afresh.
    [installed] = venv.glob("lib/*/site-packages/trio_game")
    (installed.parent / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    trio, env = venv / "bin/trio", os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    where = run(venv / "bin/python", "-B", "-c", "import trio_game; print(trio_game)", cwd=tmp_path)
    assert str(installed) in where
    before = files_in(installed)
    run("chmod", "-R", "a-w", installed)
    try:
        serves_the_game([str(trio)], tmp_path, env)
        game = Game.deal(Rules(), seed=1, first=0)
        game.play("low 0")
        game.play("high 0")
        game.record().save(tmp_path / "game.json")

        def says(line, stdin=""):
            return run(trio, *line.split(), cwd=tmp_path, env=env, input=stdin)

        assert says("--version").startswith("trio 0.")
        assert json.loads(says("replay game.json --json"))["turn"] == 1
        assert json.loads(says("arena sharp novice --mode nana --games 2 --json"))["games"] == 2
        assert says("bot sharp") == ""
        assert says(f"play --plain --data {tmp_path}")
        # These do not differ between the two.
        if source == "wheel":
            assert json.loads(says("odds game.json --seat 0 --json"))["exact"]
            assert json.loads(says("review game.json --seat 0 --json"))
            if shutil.which("npm"):
                says("site site")
                assert (tmp_path / "site" / "licences" / "pyodide.txt").exists()
        assert files_in(installed) == before
    finally:
        run("chmod", "-R", "u+w", installed)


@pytest.fixture
def bare_path(tmp_path):
    """A PATH with the shell's basic tools, and neither uv nor Python."""
    (folder := tmp_path / "bin").mkdir()
    for tool in ("dirname", "tr", "sh", "uname", "realpath"):
        if found := shutil.which(tool):
            (folder / tool).symlink_to(found)
    return folder


def test_play_needs_only_python_and_installs_no_development_tool(clone, tmp_path, bare_path):
    (bare_path / "python3").symlink_to(os.path.realpath(sys.executable))
    env = {"PATH": str(bare_path)}
    assert run(clone / "play", "--version", env=os.environ | env, cwd=tmp_path).startswith(
        "trio 0."
    )
    serves_the_game([str(clone / "play")], tmp_path, env)
    tools = {file.name for file in (clone / ".venv/bin").iterdir()}
    assert not tools & {"pytest", "ruff", "mypy", "playwright"}


@pytest.mark.parametrize("script", ["play", "check"])
def test_with_too_old_a_python_the_scripts_print_the_command_that_fixes_it(
    tmp_path, bare_path, script
):
    shutil.copy(ROOT / script, tmp_path)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    old = bare_path / "python3"
    old.write_text(
        f'#!/bin/sh\nexec {sys.executable} -c "import sys; sys.version_info = (3, 10); $2"\n'
    )
    old.chmod(0o755)
    done = subprocess.run(
        [tmp_path / script], env={"PATH": str(bare_path)}, capture_output=True, text=True
    )
    assert (done.returncode, "Python 3.11" in done.stderr, "install.sh | sh" in done.stderr) == (
        2,
        True,
        True,
    )
