"""A store that lasts as long as its process, for a host with no database."""

import json
import time
from typing import Any

from trio_game.rules import Record
from trio_game.service.store import Results, StoredGame, StoredTable, Write, results_of
from trio_game.tables.effects import Abandoned, Dealt, Finished, Moved, Named
from trio_game.tables.saving import game_of, people_of, phase_of


class MemoryStore:
    def __init__(self) -> None:
        self._tables: dict[str, dict[str, Any]] = {}
        self._logs: dict[str | None, tuple[str, list[tuple[int, str]]]] = {}
        self._games: dict[str, StoredGame] = {}
        self._names: dict[str, str] = {}

    async def write(self, write: Write) -> None:
        for change in write.changes:
            match change:
                case Dealt(id, record):
                    self._logs[id] = record.to_json(), []
                case Moved(id, number, move):
                    self._logs[id][1].append((number, move))
                case Finished(id, record, seats, practice):
                    self._games[id] = StoredGame(id, time.time(), practice, record.to_json(), seats)
                case Abandoned(id):
                    del self._logs[id]
                case Named(player, name):
                    self._names[player] = name
        if write.state:
            self._tables.pop(write.table, None)
            if people_of(write.state):
                self._tables[write.table] = write.state

    async def table(self, id: str) -> StoredTable | None:
        if state := self._tables.get(id):
            return StoredTable(json.dumps(state), *self._logs.get(game_of(state), (None, [])))
        return None

    async def name_of(self, player: str) -> str | None:
        return self._names.get(player)

    async def unfinished_tables(self, player: str) -> list[tuple[str, str]]:
        tables = ((id, s) for id, s in reversed(self._tables.items()) if player in people_of(s))
        return [(id, json.dumps(state)) for id, state in tables if phase_of(state) != "over"]

    async def count_unfinished(self, player: str) -> tuple[int, int]:
        total = sum(phase_of(state) != "over" for state in self._tables.values())
        return total, len(await self.unfinished_tables(player))

    async def game(self, id: str) -> StoredGame | None:
        return self._games.get(id)

    async def count(self, player: str) -> int:
        return len(self._played_by(player))

    async def ids_of(self, player: str) -> list[str]:
        return [game.id for game in self._played_by(player)]

    async def against_bots(self, player: str) -> list[Results]:
        games = (game for game in self._played_by(player) if not game.practice)
        return results_of(player, ((Record.from_json(g.record).rules, g.seats) for g in games))

    async def games_of(
        self, player: str, limit: int, *, skip: int = 0, unaided: bool = False
    ) -> list[StoredGame]:
        def fits(game: StoredGame) -> bool:
            helped = [seat.helped for seat in game.seats if seat.player == player]
            return not unaided or (helped == [False] and not game.practice)

        return list(filter(fits, self._played_by(player)))[skip : skip + limit]

    async def own_games(self, player: str) -> set[str]:
        games = self._played_by(player)
        return {game.id for game in games if all(s.player in (player, None) for s in game.seats)}

    async def tables_with(self, player: str) -> list[str]:
        ids, tables = await self.ids_of(player), self._tables.items()
        return [id for id, state in tables if player in people_of(state) or game_of(state) in ids]

    async def erase(self, player: str) -> tuple[int, int]:
        games = self._played_by(player)
        own = await self.own_games(player) - set(map(game_of, self._tables.values()))
        for game in games:
            seats = (
                s._replace(player=None, name=None) if s.player == player else s for s in game.seats
            )
            self._games[game.id] = game._replace(seats=tuple(seats))
        for id in own:
            del self._games[id], self._logs[id]
        self._names.pop(player, None)
        return len(own), len(games) - len(own)

    def _played_by(self, player: str) -> list[StoredGame]:
        return [game for game in reversed(self._games.values()) if game.seats_of(player)]
