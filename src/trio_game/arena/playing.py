"""Playing a match's games, in this process."""

from collections.abc import Generator, Iterable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import cache
from typing import Any, NamedTuple

from trio_game._accelerator import accelerator
from trio_game.arena.classes import generators_kept
from trio_game.arena.live import Live
from trio_game.arena.match import Contest, bot_seed, dealt
from trio_game.arena.outside import BotError, Player, seat_bot
from trio_game.arena.tally import Forfeit, Outcome
from trio_game.bots import NAMES
from trio_game.rules import Miss, Trio

# A command bot may carry anything from game to game, such as a generator's state. It starts afresh
# at every multiple of this many deals, where alone jobs divide its games, so they change nothing.
STRETCH = 25

Rotations = Generator[list[Outcome], None, None]


class _Side(NamedTuple):
    """A bot at a table, with a player for each seat that it may be moved to."""

    bot: int
    players: list[Player]


def is_command(bot: object) -> bool:
    return isinstance(bot, str) and bot.startswith("cmd:")


def check_bots(match: Contest) -> None:
    """Raise now for a bot that does not exist, and not as a forfeit of every game."""
    bots = match.entrants
    last = {bot if isinstance(bot, str) else id(bot): at for at, bot in enumerate(bots)}
    with _generators_kept(match):
        for key, at in last.items():
            if key not in NAMES:
                with _player(match, at) as player:
                    player.check()


def play_deals(match: Contest, deals: Iterable[int], records: bool) -> Rotations:
    """The games of each deal in turn."""
    accelerator.prefer("always")
    commands: list[Player] = []
    with ExitStack() as stack:
        # A process of its own for each seat never sees one deal twice, nor its partner's hand.
        # A bot that is at a table twice comes to each seat twice, so each copy has its own.
        @cache
        def side(bot: int, copy: int) -> _Side:
            players = [stack.enter_context(_player(match, bot)) for _ in range(match.rules.players)]
            commands.extend(players * is_command(match.entrants[bot]))
            return _Side(bot, players)

        for deal in deals:
            if deal % STRETCH == 0:
                for player in commands:
                    player.close()
            table = match.table(deal)
            sides = [side(bot, table[:at].count(bot)) for at, bot in enumerate(table)]
            # Not across the yield, where the caller's `progress` may draw numbers of its own.
            with _generators_kept(match):
                games = [_play(match, sides, deal, shift, records) for shift in range(len(sides))]
            yield games


def _generators_kept(match: Contest) -> AbstractContextManager[None]:
    """Only a live bot has this process's generators seeded for it."""
    named = all(isinstance(bot, str) for bot in match.entrants)
    return nullcontext() if named else generators_kept()


def _player(match: Contest, at: int) -> Player:
    bot = match.entrants[at]
    return seat_bot(bot, 0, match.timeout) if isinstance(bot, str) else Live(match.names[at], bot)


def _play(match: Contest, sides: list[_Side], deal: int, shift: int, keep: bool) -> Outcome:
    game, count = dealt(match, deal), len(sides)
    number, team_of = deal * count + shift + 1, game.rules.team_of
    seating = [sides[(team_of(seat) - shift) % count] for seat in range(game.rules.players)]
    for seat, side in enumerate(seating):
        side.players[seat].seed = bot_seed(number, seat)
    turns, claims, forfeit = 0, [], None
    while (actor := game.to_act) is not None and turns < match.max_turns:
        bot, player = seating[actor].bot, seating[actor].players[actor]
        try:
            move = player.choose(game.view(actor))
        except BotError as error:
            told: dict[str, Any] = error.params
            forfeit = Forfeit(bot, number, player.seed, error.code, str(error), **told)
            break
        for event in game.play(move):
            turns += isinstance(event, Miss | Trio)
            if isinstance(event, Trio):
                claims.append((event.value, turns))
    winner = place = record = None
    if game.winners:
        winner = seating[game.winners[0]].bot
        place = (team_of(game.winners[0]) - team_of(game.first)) % count
    if keep:
        names = match.names
        record = game.record([names[side.bot] for side in seating])
    return Outcome(
        number, turns, tuple(claims), winner, place, game.winners, game.won_by, forfeit, record
    )
