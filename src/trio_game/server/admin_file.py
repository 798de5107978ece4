"""How `trio admin` finds a running server, and proves that it can read its data folder."""

import json
import logging
import os
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from trio_game.rules import TrioError
from trio_game.words import Words

log = logging.getLogger("trio")


@contextmanager
def published(folder: Path, url: str, secret: str) -> Iterator[None]:
    """Named by the port, since a standby may share the folder."""
    file = folder / f"admin-{urlsplit(url).port}.json"
    with ExitStack() as stack:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            file.unlink(missing_ok=True)
            with open(file, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as opened:
                stack.callback(file.unlink, missing_ok=True)
                json.dump({"url": url, "secret": secret}, opened)
        except OSError as error:
            log.warning("`trio admin` will not work: cannot write %s: %s", file, error.strerror)
        yield


class Running(NamedTuple):
    url: str
    secret: str

    def ask(self, method: str, route: str, seconds: float = 3600, **query: object) -> Any:
        address = f"{self.url}api/admin{route}?{urlencode(query, errors='replace')}"
        headers = {"Authorization": f"Bearer {self.secret}"}
        request = urllib.request.Request(address, headers=headers, method=method)
        # Never through a proxy, which would see the secret.
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            try:
                with direct.open(request, timeout=seconds) as reply:
                    return json.load(reply)
            except urllib.error.HTTPError as refusal:
                error = json.load(refusal)["error"]
        except (OSError, ValueError, LookupError) as cause:
            raise TrioError("no_server", f"no answer from {self.url}: {cause}") from None
        code, params = error["code"], error["params"]
        raise TrioError(code, params.get("detail") or Words("en")(f"error.{code}", **params))


def find_server(folder: Path, port: int | None) -> Running:
    """A file may be that of a standby, or of a server that was killed."""
    serving, cause = [], "none has left its admin file there: name the server's folder with --data"
    if port:
        cause = f"at least none on port {port}"
    try:
        names = [file for file in folder.iterdir() if file.match(f"admin-{port or '*'}.json")]
        texts = [file.read_bytes() for file in sorted(names)]
    except FileNotFoundError:
        texts = []
    except OSError as error:
        message = f"cannot read {error.filename}: {error.strerror}. Run this as the server's user"
        raise TrioError("no_server", message) from None
    for text in texts:
        with suppress(json.JSONDecodeError):
            server = Running(**json.loads(text))
            try:
                server.ask("GET", "", seconds=10)
            except TrioError as error:
                cause = str(error)
            else:
                serving.append(server)
    if len(serving) > 1:
        urls = " and ".join(server.url for server in serving)
        raise TrioError("several_servers", f"{urls} both use {folder}: choose one with --port")
    if not serving:
        raise TrioError("no_server", f"no server is running on {folder} ({cause})")
    return serving[0]
