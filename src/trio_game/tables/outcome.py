"""What the end of a game leaves: its record, and whatever it counted for."""

from collections.abc import Sequence

from trio_game.bots import LEVELS
from trio_game.rules import Rules
from trio_game.tables.effects import Effects, Finished, Played, Rated, Scored, Stake
from trio_game.tables.errors import Refused
from trio_game.tables.play import Play
from trio_game.tables.seating import Seat


def check_ratable(rules: Rules, seats: Sequence[Seat] = ()) -> None:
    if rules.house_rules:
        raise Refused("rated_house")
    if any(seat.aid != "none" for seat in seats):
        raise Refused("rated_aid")
    if len(people := [seat.player for seat in seats if seat.player]) > len(set(people)):
        raise Refused("rated_shared")
    if any(seat.level not in LEVELS for seat in seats if seat.level):
        raise Refused("rated_bot")


def finished(play: Play) -> Finished:
    seats = with_leavers(play, play.cast)
    played = tuple(
        Played(s.player, s.name, s.level, _won(play, at, s), at in play.helped, play.stood_in[at])
        for at, s in enumerate(seats)
    )
    return Finished(play.id, play.game.record(), played, play.practice)


def counted(table: str, play: Play, seated: Sequence[Seat]) -> Effects:
    """Also for a game that is cut short, which only those who left it lose."""
    game, seats = play.game, [*enumerate(with_leavers(play, seated))]
    match play.occasion:
        case ("rated", _):
            stakes = tuple(Stake(s.player, s.level, forfeited(play, at, s)) for at, s in seats)
            return [Rated(play.id, game.rules, stakes, next(iter(game.winners), None))]
        case ("night", str(night)):
            return [Scored(night, table, tuple(_score(play, at, seat) for at, seat in seats))]
    return []


def _score(play: Play, at: int, seat: Seat) -> tuple[bool, int]:
    game = play.game
    trios = sum(len(game.trios[each]) for each in game.rules.side(at))
    return (False, 0) if forfeited(play, at, seat) else (at in game.winners, trios)


def with_leavers(play: Play, seats: Sequence[Seat]) -> list[Seat]:
    """One who has since been forgotten leaves the seat to their bot."""
    named = {at: leaver for at, leaver in play.leavers.items() if leaver.player}
    return [named.get(at, seat) for at, seat in enumerate(seats)]


def _won(play: Play, at: int, seat: Seat) -> bool:
    return at in play.game.winners and not forfeited(play, at, seat)


def forfeited(play: Play, at: int, seat: Seat) -> bool:
    """Its person left, or a bot made their last reveal or most of them."""
    if at in play.leavers:
        return True
    if not (play.occasion and seat.player):
        return False
    own, by_bot = play.reveals(at), play.stood_in[at]
    return bool(by_bot) and (by_bot[-1] == own[-1] or 2 * len(by_bot) > len(own))
