"""The folder that keeps compiled code. Whatever is wrong with it costs only time."""

import hashlib
import os
import zlib
from contextlib import suppress
from pathlib import Path

import numba
from platformdirs import user_cache_path

_PACKAGE = Path(__file__).parent.parent


def sources_hash(package: Path) -> str:
    """A hash of the kernel and of every other file that compiles something."""
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(package.rglob("*.py")):
        source = path.read_bytes()
        if path.parent.name == "kernel" or b"@compiled" in source:
            digest.update(hashlib.sha256(source).digest())
    return digest.hexdigest()[:16]


def open_cache() -> Path | None:
    """The folder, cleared of any file that is not as it was sealed. `None` if it cannot be used."""
    # Numba looks only at a function's own file, and would serve it with stale callees.
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("trio-game", appauthor=False)
    folder = Path(base) / f"compiled-{sources_hash(_PACKAGE)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in folder.rglob("*.nb[ic]"):
            with suppress(FileNotFoundError):  # Another process may be doing the same.
                if not _seal_of(file).exists():
                    file.unlink()
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def seal(folder: Path) -> None:
    """Vouch for the files as they are now. Numba checks nothing, and would run damaged code."""
    for file in folder.rglob("*.nb[ic]"):
        with suppress(OSError):
            _seal_of(file).touch()


def _seal_of(file: Path) -> Path:
    """An empty file with the checksum in its name, which cannot itself be half written."""
    return file.with_name(f"{file.name}.{zlib.crc32(file.read_bytes()):08x}")
