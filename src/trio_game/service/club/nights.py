"""Running club nights: what their pages are sent, and what each of their messages does."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict
from typing import Any

from trio_game.rules import Rules
from trio_game.service.audience import Client, Handler
from trio_game.service.club import rounds
from trio_game.service.club.feed import Feed, send_if_changed
from trio_game.service.club.gatherings import Gatherings
from trio_game.service.club.night import Member, Night
from trio_game.service.club.store import Gathering, NightScores
from trio_game.service.hall import Hall, new_id
from trio_game.service.replies import club as replies
from trio_game.service.replies.play import Seated
from trio_game.service.store import Write
from trio_game.tables.effects import Named
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options
from trio_game.tables.screens import rules_screen
from trio_game.tables.seating import STAND_IN, clean_name, unique_name

MOST_PEOPLE, MOST_ROUNDS, TITLE_LENGTH = 200, 12, 40
_TURN_SECONDS = 60


class Nights:
    def __init__(self, hall: Hall, gatherings: Gatherings) -> None:
        self._hall, self._gatherings, self._store = hall, gatherings, gatherings.store
        self.feeds: dict[str, Feed] = {}
        hall.on_scored = lambda id: self._feed(id).touch()

    async def create(self, player: str, rules: Rules, asked: dict[str, Any], opener: str) -> Seated:
        self._hall.check_welcome(player)
        self._hall.bots.check(level := asked.get("level", STAND_IN))
        title = clean_name(asked["title"], TITLE_LENGTH)
        options = asdict(Options(**{"turn_seconds": _TURN_SECONDS} | asked.get("options", {})))
        code, planned = await self._gatherings.new_code(player), asked["rounds"]
        night = Night(
            new_id(), code, title, player, rules.to_dict(), options, level, planned, opener
        )
        await self._keep(night)
        return {"id": night.id, "page": "night"}

    async def standings(self, id: str) -> list[replies.Entrant]:
        night = Night.read(await self._gatherings.read("night", id))
        return night.standings(await self._store.night_scores(id))

    @asynccontextmanager
    async def connect(self, id: str, client: Client) -> AsyncIterator[Handler]:
        self._hall.check_welcome(client.player)
        await self._gatherings.read("night", id)
        feed = self._feed(id)
        if len(feed.clients) >= 3 * MOST_PEOPLE:
            raise Refused("too_many_spectators")
        feed.clients.add(client)
        feed.touch()
        try:
            yield lambda message: self._carry_out(id, client, message)
        finally:
            feed.clients.remove(client)
            feed.touch()

    async def finish(self, id: str) -> None:
        async with self._changing(id) as night:
            await self._finish(night)

    async def check_apart(self, id: str, old: str, new: str) -> None:
        """One player with two places would see two hands of a deal."""
        night = Night.read(await self._gatherings.read("night", id))
        both = [member for member in night.members if member.player in (old, new)]
        if len(both) == 2 and (night.running or not any(member.left for member in both)):
            raise Refused("same_night")

    async def replace(self, id: str, old: str, new: str | None) -> None:
        """Give a player's part to another or, with `None`, leave it nameless."""
        async with self._changing(id) as night:
            theirs = [m for m in night.members if m.player and m.player in (old, new)]
            # Of two places, the one that is still in use stays the player's.
            for at, member in enumerate(sorted(theirs, key=lambda member: member.left)):
                member.player = None if at else new
                member.left |= member.player is None
                member.name = member.name if member.player else None
            if night.organiser == old:
                night.organiser = new
            await self._keep(night)

    async def rename(self, id: str, player: str, was: str, name: str) -> None:
        async with self._changing(id) as night:
            for member in night.members:
                if (member.player, member.name) == (player, was):
                    member.name = name
            await self._keep(night)

    async def _carry_out(self, id: str, client: Client, message: dict[str, Any]) -> None:
        if message["type"] == "sync":
            client.last_screen = None
            return self._feed(id).touch()
        player = client.player
        async with self._changing(id) as night:
            if night.phase == "over":
                raise Refused("night_over")
            match message:
                case {"type": "join", "name": name}:
                    await self._join(night, player, name)
                case {"type": "leave"}:
                    await self._leave(night, night.number_of(player))
                case _ if player != night.organiser:
                    raise Refused("not_organiser")
                case {"type": "remove", "number": number}:
                    await self._leave(night, number)
                case {"type": "next_round", "round": number}:
                    await self._next_round(night, number)
                case {"type": "end_table", "round": number, "table": at}:
                    if not night.running or number != len(night.rounds):
                        raise Refused("no_game")
                    await self._call_off(night, [*night.running.tables][at : at + 1])
                case {"type": "finish"}:
                    await self._finish(night)
        return None

    async def _join(self, night: Night, player: str, name: str) -> None:
        members, number = night.members, night.number_of(player)
        others = [member for at, member in enumerate(members) if at != number]
        if sum(not m.left for m in others) >= MOST_PEOPLE or len(others) >= 2 * MOST_PEOPLE:
            raise Refused("night_full", max=MOST_PEOPLE)
        member = Member(player, unique_name(name, (other.name for other in others)))
        if number is None:
            members.append(member)
        else:
            members[number] = member
        await self._hall.store.write(Write("", [Named(player, clean_name(name))]))
        await self._keep(night)

    async def _leave(self, night: Night, number: int | None) -> None:
        if number is None or number >= len(night.members):
            raise Refused("no_such_seat")
        member = night.members[number]
        if night.running and member.player and (table := night.table_of(number)):
            await rounds.leave(self._hall, table, member.player)
        member.left = True
        await self._keep(night)

    async def _next_round(self, night: Night, number: int) -> None:
        if night.running or number != len(night.rounds) + 1:
            raise Refused("game_under_way")
        night.rounds.append(rounds.draw(self._hall, night))
        await self._keep(night)
        await self._move_on(night)

    async def _call_off(self, night: Night, tables: list[str]) -> None:
        scores = await self._store.night_scores(night.id)
        await rounds.call_off(self._hall, night, (id for id in tables if id not in scores))
        await self._move_on(night)

    async def _finish(self, night: Night) -> None:
        if round := night.running:
            round.deal = None
            await self._call_off(night, [*round.tables])
        night.planned = len(night.rounds)
        await self._keep(night)

    async def _move_on(self, night: Night) -> None:
        """Do what is due: deal the round's tables, or close it once the last has ended."""
        round = night.running
        if round and round.deal:
            await rounds.deal(self._hall, night, round, await self._store.night_scores(night.id))
            round.deal = None
            await self._keep(night)
        scores = await self._store.night_scores(night.id)
        if round and round.tables.keys() <= scores.keys():
            await rounds.release(self._hall, round)
            round.closed = True
            await self._keep(night)

    @asynccontextmanager
    async def _changing(self, id: str) -> AsyncIterator[Night]:
        async with self._gatherings.changing("night", id) as stored:
            yield self._read(stored)
        self._feed(id).touch()

    def _read(self, stored: Gathering) -> Night:
        night = Night.read(stored)
        night.pass_on(self._hall.barred)
        return night

    async def _keep(self, night: Night) -> None:
        await self._store.keep_gathering(night.stored(), night.players)

    def _feed(self, id: str) -> Feed:
        if id not in self.feeds:
            self.feeds = {night: feed for night, feed in self.feeds.items() if not feed.idle}
            self.feeds[id] = Feed(lambda: self._refresh(id))
        return self.feeds[id]

    async def _refresh(self, id: str) -> None:
        async with self._gatherings.changing("night", id) as stored:
            try:
                await self._move_on(self._read(stored))
            finally:
                # Even if the round cannot be dealt, so that the organiser can end the night.
                night = self._read(await self._gatherings.read("night", id))
                self._show(night, await self._store.night_scores(id))

    def _show(self, night: Night, scores: NightScores) -> None:
        clients = self.feeds[night.id].clients
        page: replies.Night = {
            "type": "night",
            "id": night.id,
            "code": night.code,
            "address": self._hall.address,
            "title": night.title,
            "rules": rules_screen(Rules(**night.rules)),
            "level": night.level,
            "rounds": night.planned,
            "round": len(night.rounds),
            "phase": night.phase,
            "standings": night.standings(scores, {c.viewer for c in clients if c.viewer}),
            "tables": night.tables(scores),
            "you": night.you("", scores),
        }
        for client in clients:
            send_if_changed(client, page | {"you": night.you(client.viewer or "", scores)})
