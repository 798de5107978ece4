"""The peer for server.py: it passes a real game's messages around, with no rules or disk.

It runs on the game's own stack: the same listener, uvicorn settings, flood guard and event loop,
with sockets that bypass FastAPI.
"""

import json
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from trio_game.server.guards.limiter import Limiter
from trio_game.server.process.running import listen, run_app
from trio_game.server.settings import Settings


def make_relay(screens: list[list[str]]) -> ASGIApp:
    app = FastAPI()
    tables: defaultdict[str, list[WebSocket]] = defaultdict(list)
    steps: Counter[str] = Counter()

    @app.get("/healthz")
    async def health() -> str:
        return "ok"

    async def relay(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await app(scope, receive, send)
        page, id = WebSocket(scope, receive, send), scope["path"]
        await page.accept()
        tables[id].append(page)
        await page.send_text(screens[0][len(tables[id]) - 1])
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                message = json.loads(await page.receive_text())
                if message["type"] == "ping":
                    await page.send_text('{"type":"pong"}')
                    continue
                steps[id] += 1
                for other, screen in zip(
                    tables[id], screens[steps[id] % len(screens)], strict=True
                ):
                    await other.send_text(screen)
                await page.send_text(f'{{"type":"ok","id":{message["id"]}}}')

    return relay


if __name__ == "__main__":
    screens = Path(sys.argv[2])
    relay = make_relay(json.loads(screens.read_text()))
    settings = Settings(screens.parent)
    run_app(relay, listen("127.0.0.1", int(sys.argv[1])), settings, Limiter(settings.limits))
