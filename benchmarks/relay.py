"""The peer for server.py: FastAPI passing a real game's messages around, with no rules or disk."""

import json
import socket
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect


def make_relay(screens: list[list[str]]) -> FastAPI:
    app = FastAPI()
    tables: defaultdict[str, list[WebSocket]] = defaultdict(list)
    steps: Counter[str] = Counter()

    @app.get("/healthz")
    async def health() -> str:
        return "ok"

    @app.websocket("/ws/{id}")
    async def relay(page: WebSocket, id: str) -> None:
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

    return app


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1])), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        make_relay(json.loads(Path(sys.argv[2]).read_text())),
        log_level="warning",
        ws="websockets-sansio",
        ws_ping_interval=None,
        ws_per_message_deflate=False,
    )
    uvicorn.Server(config).run([listener])
