"""`trio backup`."""

import signal
from pathlib import Path
from typing import Annotated

from typer import Argument

from trio_game.cli._shared import Data, DatabaseUrl, data_folder
from trio_game.words import safe


def command(
    file: Annotated[
        Path, Argument(metavar="FILE", help="Replaced only once the new copy is whole.")
    ],
    data: Data = None,
    database: DatabaseUrl = None,
) -> None:
    """Copy the server's database to a file, even while it runs."""
    from trio_game.storage.backup import back_up

    # Being told to stop must remove the unfinished copy, as Ctrl-C does.
    on_term = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        source = back_up(database, data_folder(data), file.expanduser())
    finally:
        signal.signal(signal.SIGTERM, on_term)
    print(safe(f"Copied {source} to {file}"))
