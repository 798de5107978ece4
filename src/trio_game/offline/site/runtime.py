"""Python for the browser: Pyodide and NumPy, fetched by hash, then packed with the game."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from trio_game._extras import require
from trio_game.rules import TrioError

_HERE = Path(__file__).parent
# Both tools follow the user's own settings for registries, proxies and caches.
_NPM = "ci --ignore-scripts --no-audit --no-fund --prefer-offline"
_PIP = (
    "-m pip download --quiet --disable-pip-version-check --require-hashes -r requirements.txt "
    "--only-binary :all: --python-version 3.14 --platform pyemscripten_2026_0_wasm32"
)
_OF_PYODIDE = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}


def runtime_files() -> dict[str, bytes]:
    """By their paths in the site."""
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        pyodide, wheel = fetch(work)
        for name in ("pack.mjs", "pack.py"):
            shutil.copy(_HERE / name, work)
        package = str(_HERE.parent.parent)
        _run("pack Python", work, _program("node"), "pack.mjs", package, wheel.name)
        files = {name: pyodide / source for name, source in _OF_PYODIDE.items()}
        files |= {archive.name: archive for archive in work.glob("*.zip")}
        return {f"python/{n}": file.read_bytes() for n, file in files.items()} | _licences(wheel)


def fetch(work: Path) -> tuple[Path, Path]:
    """Returns Pyodide's folder and NumPy's wheel, as their makers publish them."""
    require("pip", "site")
    for name in ("package.json", "package-lock.json", "requirements.txt"):
        shutil.copy(_HERE / name, work)
    _run("fetch Pyodide", work, _program("npm"), *_NPM.split())
    _run("fetch NumPy", work, sys.executable, *_PIP.split())
    return work / "node_modules" / "pyodide", next(work.glob("numpy-*.whl"))


def _licences(wheel: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(wheel) as archive:
        names = {name: name.partition(".dist-info/licenses/")[2] for name in archive.namelist()}
        return {
            f"licences/numpy/{short.removeprefix('numpy/').replace('/', '-').lstrip('_')}": data
            for name, short in names.items()
            if short and (data := archive.read(name))
        }


def _program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise TrioError("no_node", f"writing the site needs {name}: install Node.js 20 or newer")


def _run(purpose: str, folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        print((done.stdout + done.stderr).strip()[-2000:], file=sys.stderr)
        raise TrioError("site_failed", f"could not {purpose}, for the reason above")
