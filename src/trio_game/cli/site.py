"""`trio site`: the game as static files."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from trio_game.cli._shared import warn
from trio_game.rules import TrioError
from trio_game.words import safe


def command(
    folder: Annotated[
        str, typer.Argument(help="A new folder, or that of an earlier site.", metavar="DIR")
    ],
) -> None:
    """Write the game for one device as static files, for any web host."""
    from trio_game.offline.site import write_site

    if not folder:
        raise TrioError("not_a_folder", "the folder's name is empty")
    files = write_site(Path(folder), lambda: warn("fetching and packing Python for the browser"))
    size, name = sum(map(len, files.values())) / 1e6, safe(shlex.quote(folder))
    print(f"Wrote {len(files)} files, {size:.0f} MB, to {name}")
    print(f"Publish that folder, or try it with: python3 -m http.server --directory {name}")
