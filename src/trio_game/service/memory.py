"""A store that lasts as long as its process, for a host with no database."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from trio_game.rules import Rules
from trio_game.service.club import stakes
from trio_game.service.replies.club import RatingChange
from trio_game.service.replies.play import Scores
from trio_game.service.store import (
    Results,
    StoredGame,
    StoredTable,
    Unfinished,
    Write,
    is_unaided,
    results_of,
)
from trio_game.tables.effects import Abandoned, Dealt, Finished, Moved, Named, Rated, Tried
from trio_game.tables.saving import game_of, people_of, phase_of


class Row(NamedTuple):
    kind: str
    id: str
    value: Any  # `None` deletes it.


class MemoryStore:
    """Every change passes through `_keep`, where a subclass can make it last."""

    def __init__(self) -> None:
        self._rows: defaultdict[str, dict[Any, Any]] = defaultdict(dict)
        self._tables: dict[str, dict[str, Any]] = self._rows["table"]
        # The deal and the moves of each running game.
        self._logs: dict[str | None, list[str]] = self._rows["log"]
        self._games: dict[str | None, StoredGame] = self._rows["game"]
        self._names: dict[str, str] = self._rows["name"]
        self._scores: dict[str, Scores] = self._rows["scores"]
        # By player and game, and by player and deal.
        self._ratings: dict[str, RatingChange] = self._rows["rating"]
        self._tries: dict[str, list[str]] = self._rows["try"]

    async def _keep(self, rows: Sequence[Row]) -> None:
        self._remember(rows)

    def _remember(self, rows: Sequence[Row]) -> None:
        for kind, id, value in rows:
            self._rows[kind].pop(id, None)  # So that the newest come last.
            if value is not None:
                self._rows[kind][id] = value

    def _rows_of(self, write: Write) -> Iterator[Row]:
        logs: dict[str, list[str] | None] = {}
        for change in write.changes:
            match change:
                case Dealt(id, record):
                    logs[id] = [record.to_json()]
                case Moved(id, _, move):
                    logs[id] = [*(logs.get(id) or self._logs[id]), move]
                case Finished(id, record, seats, practice):
                    logs[id] = None
                    game = StoredGame(id, time.time(), practice, record.to_json(), seats)
                    yield Row("game", id, game)
                case Abandoned(id):
                    logs[id] = None
                case Named(player, name):
                    yield Row("name", player, name)
                case Tried(player, deal):
                    yield Row("try", f"{player} {deal}", list(change))
                case Rated(id, _, staked):
                    players = (seat.player for seat in staked if seat.player)
                    latest = {p: last for p in players for last in self._changes_of(p)[:1]}
                    for player, made in stakes.changes(change, latest, time.time()).items():
                        yield Row("rating", f"{player} {id}", made)
        yield from (Row("log", id, log) for id, log in logs.items())
        if write.state:
            yield Row("table", write.table, write.state if people_of(write.state) else None)

    async def write(self, write: Write) -> None:
        await self._keep([*self._rows_of(write)])

    async def add_games(self, games: Sequence[StoredGame]) -> int:
        new = [Row("game", game.id, game) for game in games if game.id not in self._games]
        await self._keep(new)
        return len(new)

    async def table(self, id: str) -> StoredTable | None:
        if not (state := self._tables.get(id)):
            return None
        if log := self._logs.get(game_of(state)):
            first = len(json.loads(log[0])["moves"]) + 1
            return StoredTable(json.dumps(state), log[0], [*enumerate(log[1:], first)])
        game = self._games.get(game_of(state))
        return StoredTable(json.dumps(state), game.record if game else None, [])

    async def name_of(self, player: str) -> str | None:
        return self._names.get(player)

    async def scores_of(self, player: str) -> Scores | None:
        return self._scores.get(player)

    async def change_scores(self, player: str, change: Callable[[Scores | None], Scores]) -> Scores:
        changed = change(self._scores.get(player))
        await self._keep([Row("scores", player, changed)])
        return changed

    async def rating_changes(self, player: str, limit: int | None) -> list[RatingChange]:
        return self._changes_of(player)[:limit]

    async def tries(self, player: str, deal: str | None = None) -> list[Tried]:
        every = (Tried(*row) for row in reversed(self._tries.values()))
        return [tried for tried in every if tried.player == player and deal in (None, tried.deal)]

    async def unfinished_tables(self, player: str) -> list[tuple[str, str]]:
        return self._tables_of(player, over=False)

    async def finished_tables(self, player: str, limit: int) -> list[tuple[str, str]]:
        return self._tables_of(player, over=True)[:limit]

    async def count_unfinished(self, player: str, opener: str | None) -> Unfinished:
        total = sum(phase_of(state) != "over" for state in self._tables.values())
        return Unfinished(total, len(await self.unfinished_tables(player)), of_opener=0)

    async def game(self, id: str) -> StoredGame | None:
        return self._games.get(id)

    async def games(self, ids: list[str]) -> list[StoredGame]:
        return [self._games[id] for id in ids if id in self._games]

    async def count(self, player: str) -> int:
        return len(self._played_by(player))

    async def ids_of(self, player: str) -> list[str]:
        return [game.id for game in self._played_by(player)]

    async def against_bots(self, player: str) -> list[Results]:
        games = (game for game in self._played_by(player) if not game.practice)
        played = ((Rules(**json.loads(game.record)["rules"]), game.seats) for game in games)
        return results_of(player, played)

    async def games_of(
        self, player: str, limit: int, *, skip: int = 0, unaided: bool = False
    ) -> list[StoredGame]:
        def fits(game: StoredGame) -> bool:
            return not unaided or is_unaided(player, game.seats, practice=game.practice)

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
        rows = [Row("name", player, None), Row("scores", player, None)]
        for kind in ("rating", "try"):
            rows += [Row(kind, id, None) for id in self._rows[kind] if id.startswith(f"{player} ")]
        for game in games:
            seats = tuple(
                s._replace(player=None, name=None) if s.player == player else s for s in game.seats
            )
            rows.append(
                Row("game", game.id, None if game.id in own else game._replace(seats=seats))
            )
        await self._keep(rows)
        return len(own), len(games) - len(own)

    def _tables_of(self, player: str, *, over: bool) -> list[tuple[str, str]]:
        tables = ((id, s) for id, s in reversed(self._tables.items()) if player in people_of(s))
        return [(id, json.dumps(s)) for id, s in tables if (phase_of(s) == "over") == over]

    def _changes_of(self, player: str) -> list[RatingChange]:
        own = (change for id, change in self._ratings.items() if id.startswith(f"{player} "))
        return sorted(own, key=lambda change: -change["games"])

    def _played_by(self, player: str) -> list[StoredGame]:
        games = (game for game in self._games.values() if game.seats_of(player))
        return sorted(games, key=lambda game: game.finished)[::-1]
