"""The files in deploy/: checked by their linters, and their commands run in a scratch folder."""

import json
import os
import re
import shlex
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

from tests.server.clients import Person
from tests.server.parts import eventually, status
from tests.support import ROOT, Server, free_port, missing, posix_only

pytestmark = posix_only
UNIT, IMAGE = ROOT / "deploy/trio.service", ROOT / "deploy/Containerfile"


def complaints(*command):
    """Both linters exit with 0 after a mere warning."""
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr or done.returncode


def moved(file, folder, port=8777):
    """Its text, with its folders under this one, and listening on loopback alone."""
    text = re.sub(r"/(opt|var/lib)/trio\b", rf"{folder}\g<0>", file.read_text())
    return text.replace("8777", str(port)).replace("0.0.0.0", "127.0.0.1")


def variables(text):
    return dict(pair.split("=", 1) for pair in shlex.split(text))


def plays_and_stops(command, env, port, cwd):
    server = Server(port=port)
    with subprocess.Popen(command, env=env, cwd=cwd) as process:
        try:
            eventually(lambda: status(server.url + "healthz") == 200, 90)
            ana = Person(server)
            ana.page(ana.table("person casual casual", start=True)).move()
        finally:
            process.terminate()
    assert process.returncode == 0
    assert Path(env["TRIO_DATA"], "trio.db").exists()


def test_the_unit_passes_systemd_analyze_and_its_command_serves(tmp_path):
    if not shutil.which("systemd-analyze"):
        missing("systemd-analyze", "apt-get install systemd")
    (tmp_path / "opt").mkdir()
    (tmp_path / "opt/trio").symlink_to(sys.prefix)
    (unit := tmp_path / UNIT.name).write_text(moved(UNIT, tmp_path, port := free_port()))
    assert not complaints("systemd-analyze", "verify", unit)
    keys = dict(re.findall(r"^(\w+)=(.*)", unit.read_text(), re.M))
    env = os.environ | variables(keys["Environment"])
    assert env["TRIO_DATA"] == f"{tmp_path}/var/lib/{keys['StateDirectory']}"
    plays_and_stops(shlex.split(keys["ExecStart"]), env, port, tmp_path)


def test_the_containerfile_passes_its_linter():
    linter = shutil.which("dockerfile-utils") or ROOT / "node_modules/.bin/dockerfile-utils"
    if not Path(linter).exists():
        missing("dockerfile-utils", "npm ci")
    assert not complaints(linter, "lint", IMAGE)


def test_the_containerfiles_commands_install_a_server_that_plays(tmp_path):
    # A fresh Python stands for the base image. It sees the libraries here, so none is fetched.
    venv.create(base := tmp_path / "base", symlinks=True)
    [packages] = base.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    env = os.environ | {"PATH": f"{base}/bin{os.pathsep}{os.defpath}", "PYTHONPATH": ""}
    text, said = moved(IMAGE, tmp_path, port := free_port()), {}
    [user] = re.findall(r"^USER (\d+)", text, re.M)
    let_in = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M)
    for word, rest in re.findall(r"^([A-Z]+) (.*)", text, re.M):
        said[word] = rest
        if word == "WORKDIR":
            Path(rest).mkdir(parents=True)
        elif word == "COPY":
            *sources, target = rest.split()
            assert set(sources) <= set(let_in)
            for source in sources:
                copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
                copy(ROOT / source, Path(said["WORKDIR"], target))
        elif word == "RUN":
            line = rest.replace(f"-o {user} ", f"-o {os.getuid()} ")
            subprocess.run(line, shell=True, check=True, cwd=said["WORKDIR"], env=env)
        elif word == "ENV":
            env |= variables(rest)
    assert (packages / "trio_game/server/process/cloudflared.yml").exists()
    assert (said["VOLUME"], said["EXPOSE"]) == (env["TRIO_DATA"], env["TRIO_PORT"])
    assert Path(said["VOLUME"]).stat().st_uid == os.getuid()
    command = json.loads(said["ENTRYPOINT"]) + json.loads(said["CMD"])
    plays_and_stops(command, env, port, said["WORKDIR"])
