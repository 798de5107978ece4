"""Results of games with real cards. One counts once every player has confirmed their own seat."""

from typing import Any

from trio_game.rules import Rules
from trio_game.service.club.gatherings import Gatherings
from trio_game.service.club.store import Gathering
from trio_game.service.hall import Hall, new_id
from trio_game.service.replies.club import Report
from trio_game.tables.effects import Rated, Stake
from trio_game.tables.errors import Refused
from trio_game.tables.outcome import check_ratable
from trio_game.tables.screens import rules_screen
from trio_game.tables.seating import unique_name


class Reports:
    def __init__(self, hall: Hall, gatherings: Gatherings) -> None:
        self._hall, self._gatherings, self._store = hall, gatherings, gatherings.store

    async def create(self, player: str, rules: Rules, given: list[str], winner: int) -> Report:
        """The first name is that of the player, who confirms it by entering it."""
        self._hall.check_welcome(player)
        if len(given) != rules.players or winner >= rules.players:
            raise Refused("bad_setup", reason="bad_seats")
        check_ratable(rules)
        names: list[str] = []
        for name in given:
            names.append(unique_name(name, names))
        state = {
            "rules": rules.to_dict(),
            "names": names,
            "winner": winner,
            "players": [player, *[None] * (rules.players - 1)],
            "made": self._hall.clock.unix_time(),
        }
        code = await self._gatherings.new_code(player)
        return shown(
            await self._keep(Gathering(new_id(), "result", code, None, True, state)), player
        )

    async def read(self, id: str, player: str) -> Report:
        return shown(await self._gatherings.read("result", id), player)

    async def confirm(self, id: str, player: str, seat: int) -> Report:
        self._hall.check_welcome(player)
        async with self._gatherings.changing("result", id) as report:
            players = report.state["players"]
            if seat >= len(players):
                raise Refused("no_such_seat")
            if players[seat] == player:
                return shown(report, player)
            if player in players:
                raise Refused("confirmed_already")
            if players[seat] or not report.open:
                raise Refused("seat_taken")
            players[seat] = player
            return shown(await self._keep(report), player)

    async def withdraw(self, id: str, player: str) -> None:
        async with self._gatherings.changing("result", id) as report:
            if player not in report.state["players"]:
                raise Refused("not_seated")
            if not report.open:
                raise Refused("result_counted")
            await self._store.drop_gathering(id)

    async def replace(self, id: str, old: str, new: str | None) -> None:
        """Give a player's part to another or, with `None`, leave it nameless."""
        async with self._gatherings.changing("result", id) as report:
            players = report.state["players"]
            if old in players:
                seat = players.index(old)
                players[seat] = None if new in players else new
                if players[seat] is None:
                    report.state["names"][seat] = None
                await self._keep(report)

    async def rename(self, id: str, player: str, was: str, name: str) -> None:
        async with self._gatherings.changing("result", id) as report:
            seats = zip(report.state["players"], report.state["names"], strict=True)
            report.state["names"] = [name if seat == (player, was) else seat[1] for seat in seats]
            await self._keep(report)

    async def _keep(self, report: Gathering) -> Gathering:
        state, rated = report.state, None
        if report.open and all(state["players"]):
            stakes = tuple(Stake(player, None) for player in state["players"])
            rated = Rated(report.id, Rules(**state["rules"]), stakes, state["winner"])
            report = report._replace(open=False)
        await self._store.keep_gathering(report, set(filter(None, state["players"])), rated)
        return report


def shown(report: Gathering, player: str) -> Report:
    state: dict[str, Any] = report.state
    rules, players = Rules(**state["rules"]), state["players"]
    winners = rules.side(state["winner"])
    return {
        "id": report.id,
        "code": report.code,
        "rules": rules_screen(rules),
        "made": state["made"],
        "seats": [
            {"name": name, "won": at in winners, "confirmed": bool(players[at]) or not report.open}
            for at, name in enumerate(state["names"])
        ],
        "yours": players.index(player) if player in players else None,
        "counted": not report.open,
    }
