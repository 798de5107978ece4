"""`trio site`: the game as static files."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from trio_game.words import safe


def command(
    folder: Annotated[
        Path, typer.Argument(help="A new folder, or that of an earlier site.", metavar="DIR")
    ],
) -> None:
    """Write the game for one device as static files, for any web host."""
    from trio_game.offline.site import write_site

    print("Fetching Python for the browser, and packing the game with it.", file=sys.stderr)
    files, name = write_site(folder), safe(str(folder))
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) / 1e6:.0f} MB, to {name}.")
    print(f'Publish that folder, or try it with: python3 -m http.server --directory "{name}"')
