"""Writing the whole game as static files."""

import asyncio
import base64
import hashlib
import json
from collections.abc import Callable
from pathlib import Path

from trio_game import words
from trio_game.offline.routes import PLAYER
from trio_game.offline.site.runtime import runtime_files
from trio_game.rules import TrioError
from trio_game.service import lobby
from trio_game.service.hall import Hall
from trio_game.service.memory import MemoryStore

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent.parent
# Which files are the site's, so that writing it again touches no others.
_LIST = "site-files.txt"
_POLICY = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'"

Files = dict[str, bytes]


def write_site(folder: Path, announce: Callable[[], None] = lambda: None) -> Files:
    """`announce` is called before the slow part."""
    client = _read(_PACKAGE / "web") | _read(_HERE.parent / "web") | _read(words.FOLDER, "lang/")
    earlier = _earlier_files(folder, [*client, "python", "licences"])
    announce()
    files = assembled(client | _read(_HERE / "licences", "licences/") | runtime_files())
    folder.mkdir(parents=True, exist_ok=True)
    # First, so that a run which is cut short can be repeated.
    (folder / _LIST).write_text("\n".join(sorted({*earlier, *files})), "utf-8")
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in earlier - files.keys():
        (folder / name).unlink()
    (folder / _LIST).write_text("\n".join(sorted(files)), "utf-8")
    return files


def assembled(parts: Files) -> Files:
    """With the two files that name the version: the page, and the service worker."""
    hashes = {name: _integrity(data) for name, data in sorted(parts.items())}
    # This file writes part of the page.
    build = hashlib.sha256(json.dumps(hashes).encode() + Path(__file__).read_bytes()).hexdigest()[
        :12
    ]
    me = asyncio.run(lobby.me(Hall(MemoryStore(), build=build, guests=False), PLAYER))
    sizes = {n.removeprefix("python/"): len(parts[n]) for n in parts if n.startswith("python/")}
    head = f"""<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
    <link rel="stylesheet" href="device/device.css">
    <script type="application/json" id="site">{json.dumps({"me": me, "sizes": sizes})}</script>
    <script type="module" """
    page = parts["index.html"].decode().replace("{{build}}", build)
    del hashes["index.html"], hashes["sw.js"]
    listed = json.dumps(json.dumps({"": build, **hashes}))
    return parts | {
        "index.html": page.replace('<script type="module" ', head).encode(),
        "sw.js": parts["sw.js"].replace(b'"{{files}}"', listed.encode()),
    }


def _read(folder: Path, prefix: str = "") -> Files:
    found = (file for file in folder.rglob("[!.]*") if file.is_file() and file.suffix != ".ts")
    return {prefix + file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()


def _earlier_files(folder: Path, wanted: list[str]) -> set[str]:
    """Those of the site that was last written there. Refuses to write over anything else."""
    if folder.exists() and not folder.is_dir():
        raise TrioError("not_a_folder", f"{folder} is not a folder")
    if (folder / _LIST).exists():
        there = {f.relative_to(folder).as_posix() for f in folder.rglob("*") if f.is_file()}
        return there.intersection((folder / _LIST).read_text("utf-8").splitlines())
    if taken := next((name for name in wanted if (folder / name).exists()), None):
        message = f"{folder / taken} is in the way: choose a new or empty folder"
        raise TrioError("folder_in_use", message)
    return set()
