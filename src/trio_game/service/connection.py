"""A client at a table, and what each of its messages does. `docs/protocol.md` lists them."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import Any

from trio_game.coach import advice
from trio_game.rules import View
from trio_game.service import chat
from trio_game.service.audience import Client
from trio_game.service.club.ratings import while_free
from trio_game.service.hall import Hall
from trio_game.service.lobby import TERMS
from trio_game.service.replies.play import Ok
from trio_game.service.room import Room
from trio_game.service.setups import rules_from
from trio_game.tables.commands import Person, Sender
from trio_game.tables.effects import Effects
from trio_game.tables.errors import Refused
from trio_game.tables.table import Table

log = logging.getLogger("trio")

# Refusals after which the page may be showing something that is no longer so.
_OUT_OF_DATE = ("stale", "paused", "on_show", "not_your_move", "not_saved")
_OPTIONS = ("pace", "show_ms", "turn_seconds", "confirm")
_ADVICE_AT_ONCE = 2


@asynccontextmanager
async def connect(hall: Hall, id: str, client: Client) -> AsyncIterator["Connection"]:
    """Keep a client at a table. Raises `Refused` if it is not let in."""

    def enter(table: Table, now: float) -> None:
        hall.check_welcome(client.player)
        per_player, spectators = hall.limits.sockets_per_player, hall.limits.spectators
        room.audience.admit(client, table, per_player=per_player, spectators=spectators)
        table.connect(client.viewer, now)

    def go(table: Table, now: float) -> Effects:
        table.disconnect(client.viewer, now)
        client.look(table, now, away=False)
        # A result that counts must not wait for its players to come back.
        return table.wind_up(now) if table.occasion and not table.awake else []

    async with hall.visit(id) as room:
        client.send({"type": "hello", "build": hall.build})
        await room.run(enter)
        hall.warn_of_restart(client)
        connection = Connection(hall, room, client)
        try:
            yield connection
        finally:
            for task in connection.advising:
                task.cancel()
            room.audience.clients.remove(client)
            await room.run_quietly(go)


class Connection:
    def __init__(self, hall: Hall, room: Room, client: Client) -> None:
        self._hall, self._room, self._client = hall, room, client
        self.advising: set[asyncio.Task[None]] = set()

    async def handle(self, message: dict[str, Any]) -> None:
        """Carry out a message whose shape the host has checked. Replies go to the client."""
        try:
            ok = await self._carry_out(message, {"type": "ok", "id": message.get("id")})
        except Refused as error:
            self._client.send_error(error, message.get("id"))
            if error.code in _OUT_OF_DATE:
                await self._sync()
        else:
            if ok and ok["id"] is not None:
                self._client.send(ok)

    async def _carry_out(self, message: dict[str, Any], ok: Ok) -> Ok | None:
        room, player, kind = self._room, self._client.viewer, message["type"]
        if kind == "ping":
            self._client.send({"type": "pong"})
            return None
        if kind == "sync":
            await self._sync()
            return ok
        if kind == "chat" and player:
            text, name, now = message["text"], message.get("name"), self._hall.clock.now()
            chat.say(room.table, room.audience.clients, player, text, name, now)
            return ok
        # A spectator may only ask for a seat, or a crowd could hold up the players' queue.
        seating = room.table.seating
        if player is None or (kind not in ("sit", "ask") and not seating.seats_of(player)):
            raise Refused("not_seated")
        if kind == "hand_over":
            seat = message.get("seat")
            person = None if seat is None else Person(seating.owned(player, seat).name, seat)
            return ok | {"code": self._hall.codes.hand_over(room.table.id, player, person)}
        if kind == "advice":
            seat = message["seat"]
            view = await room.read(lambda table, now: Sender(table, player, now).coached_view(seat))
            if len(self.advising) >= _ADVICE_AT_ONCE:
                raise Refused("busy")
            self.advising.add(task := room.spawn(self._advise(view, ok)))
            task.add_done_callback(self.advising.discard)
            return None
        run = room.run_on_waits if kind == "seen" else room.run
        rated = kind == "start" and room.table.terms.rated and room.table.phase != "playing"
        async with while_free(self._hall, player, seating.people) if rated else nullcontext():
            await run(lambda table, now: self._command(Sender(table, player, now), message))
        return ok

    def _command(self, sender: Sender, message: dict[str, Any]) -> Effects:
        seat, level = message.get("seat"), message.get("level")
        if level is not None:
            self._hall.bots.check(level)
        match message:
            case {"type": "move", "prompt": prompt, "move": move}:
                most = self._hall.limits.moves_per_game
                if sender.table.play and sender.table.play.moves >= most:
                    raise Refused("too_long", max=most)
                return sender.move(prompt, move)
            case {"type": "seen", "show": show}:
                return sender.seen(show)
            case {"type": "go_on"}:
                return sender.go_on(message.get("show"), message.get("step"))
            case {"type": "look", "away": away}:
                self._client.look(sender.table, sender.now, away=away)
                return []
            case {"type": "dismiss", "seat": seat}:
                return sender.dismiss(seat)
            case {"type": "pause"}:
                return sender.pause()
            case {"type": "resume"}:
                return sender.resume()
            case {"type": "react", "emote": emote}:
                return sender.react(emote, seat)
            case {"type": "sit", "name": name}:
                return sender.sit(name, seat)
            case {"type": "ask", "name": name}:
                return sender.ask(name)
            case {"type": "admit", "name": name}:
                return sender.admit(name, seat, whole=message.get("all", False))
            case {"type": "turn_away", "name": name}:
                return sender.turn_away(name)
            case {"type": "propose", "to": to}:
                return sender.propose(to)
            case {"type": "decline"}:
                return sender.decline()
            case {"type": "rename", "seat": seat, "name": name}:
                return sender.rename(seat, name)
            case {"type": "leave"}:
                return sender.leave(seat)
            case {"type": "remove", "seat": seat}:
                return sender.remove(seat)
            case {"type": "fill", "seat": seat}:
                return sender.fill(seat, level)
            case {"type": "exchange", "seats": [one, other]}:
                return sender.exchange((one, other))
            case {"type": "aid", "seat": seat, "aid": aid}:
                return sender.aid(seat, aid)
            case {"type": "lock", "locked": locked}:
                clients = self._room.audience.clients
                return sender.lock(locked, {each.player for each in clients if each.watching})
            case {"type": "options"}:
                return sender.options(**{key: message[key] for key in _OPTIONS if key in message})
            case {"type": "terms"}:
                return sender.terms(**{key: message[key] for key in TERMS if key in message})
            case {"type": "setup"}:
                rules = rules_from(message["rules"]) if message.get("rules") else None
                first = {"first": message["first"]} if "first" in message else {}
                return sender.setup(rules, **first)
            case {"type": "start"}:
                return sender.start(level)
            case {"type": "lobby"}:
                return sender.lobby()
        raise Refused("bad_message", detail="type: not a command, or a key is missing")

    async def _sync(self) -> None:
        def forget_screen(_: Table, __: float) -> None:
            self._client.last_screen = None

        await self._room.run(forget_screen)

    async def _advise(self, view: View, ok: Ok) -> None:
        """Answer when the coach has. The connection goes on meanwhile, heartbeat and all."""
        try:
            found = await self._hall.thinker.play(advice, view)
            self._client.send(ok | {"step": len(view.events), "advice": found})
        except Refused as error:
            self._client.send_error(error, ok["id"])
        except Exception:
            log.exception("The coach failed")
            self._client.send_error(Refused("server_error"), ok["id"])
