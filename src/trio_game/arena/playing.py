"""Playing a match's games, in this process."""

from collections.abc import Generator, Iterable
from contextlib import ExitStack
from typing import Any

from trio_game._accelerator import accelerator
from trio_game.arena.match import Match, bot_seed, dealt
from trio_game.arena.outside import BotError, Player, load_bot, seat_bot
from trio_game.arena.results import Forfeit, Outcome
from trio_game.bots import NAMES
from trio_game.rules import Miss, Trio

# A command bot may carry anything from game to game, such as a generator's state. It starts afresh
# at every multiple of this many deals, where alone jobs divide its games, so they change nothing.
STRETCH = 25

Rotations = Generator[list[Outcome], None, None]


def check_bots(match: Match) -> None:
    """Raise now for a bot that does not exist, and not as a forfeit of every game."""
    for spec in dict.fromkeys(match.bots):
        if spec not in NAMES:
            load_bot(spec).close()


def play_deals(match: Match, deals: Iterable[int], records: bool) -> Rotations:
    """The games of each deal in turn."""
    accelerator.prefer("always")
    with ExitStack() as stack:
        # A process of its own for each seat never sees one deal twice, nor its partner's hand.
        players = [
            [
                stack.enter_context(seat_bot(spec, 0, match.timeout))
                for _ in range(match.rules.players)
            ]
            for spec in match.bots
        ]
        commands = [one for row in players for one in row if one.spec.startswith("cmd:")]
        for deal in deals:
            if deal % STRETCH == 0:
                for player in commands:
                    player.close()
            yield [_play(match, players, deal, shift, records) for shift in range(len(match.bots))]


def _play(match: Match, players: list[list[Player]], deal: int, shift: int, keep: bool) -> Outcome:
    game, sides = dealt(match, deal), len(match.bots)
    number = deal * sides + shift + 1
    seating = [(game.rules.team_of(seat) - shift) % sides for seat in range(game.rules.players)]
    for seat, bot in enumerate(seating):
        players[bot][seat].seed = bot_seed(number, seat)
    turns, claims, forfeit = 0, [], None
    while (actor := game.to_act) is not None and turns < match.max_turns:
        player = players[seating[actor]][actor]
        try:
            move = player.choose(game.view(actor))
        except BotError as error:
            told: dict[str, Any] = error.params
            forfeit = Forfeit(seating[actor], number, player.seed, error.code, str(error), **told)
            break
        for event in game.play(move):
            turns += isinstance(event, Miss | Trio)
            if isinstance(event, Trio):
                claims.append((event.value, turns))
    winner = place = None
    if game.winners:
        winner = seating[game.winners[0]]
        place = (winner - seating[game.first]) % sides
    record = game.record([match.bots[bot] for bot in seating]) if keep else None
    return Outcome(number, turns, tuple(claims), winner, place, game.won_by, forfeit, record)
