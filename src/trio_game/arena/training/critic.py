"""The critic: each side's chance to win, judged on the true deal. Only training ever asks it.

It needs no odds, so it is cheap enough to ask about every move that a learner might have made.
Seats and sides are counted from the one in turn.
"""

from math import exp

import numpy as np

from trio_game.bots.expert.compiling import as_variable, compiled_part
from trio_game.bots.expert.memory import SIGHT, survey
from trio_game.bots.expert.network import POOLING, WIDE, add_row, apply, clear, rectify
from trio_game.bots.expert.position import trios_of
from trio_game.kernel import GAME, KNOWLEDGE, Array, Struct, would_win
from trio_game.kernel.actions import MAX_SEATS

_GENERAL, _PER_SEAT = 16, 10
_NUMBER, _SETTING = _GENERAL + _PER_SEAT * MAX_SEATS, 16 + 6 * MAX_SEATS

CRITIC = np.dtype(
    [
        ("number", "<f4", (_NUMBER, WIDE)),
        ("setting_to_number", "<f4", (_SETTING, WIDE)),
        ("pooled", "<f4", (WIDE, WIDE)),
        ("setting", "<f4", (_SETTING, WIDE)),
        ("score", "<f4", (WIDE, MAX_SEATS)),
    ]
)

POSITION = np.dtype(
    [
        ("game", GAME),
        ("public", KNOWLEDGE),
        ("goes_on", "f8"),  # In mid-turn, the player's own chance of the trio.
        ("styles", "i8", MAX_SEATS),
        # Worked out from those.
        ("sight", SIGHT),
        ("copies", "i8", (MAX_SEATS, 13)),
        ("depth", "i8", (MAX_SEATS, 13)),  # How many other numbers cover it,
        ("cover", "i8", (MAX_SEATS, 13)),  # and the nearest of them.
        ("guess", "f8", (MAX_SEATS, 13)),  # Roughly, a rival's chance to find them there.
    ],
    align=True,
)

VERDICT = np.dtype(
    [
        ("numbers", "f4", (12, _NUMBER)),
        ("setting", "f4", (1, _SETTING)),
        ("layer", "f4", (12, WIDE)),
        ("pooled", "f4", (1, WIDE)),
        ("top", "f4", (1, WIDE)),
        ("chances", "f4", (1, MAX_SEATS)),
    ],
    align=True,
)


@compiled_part
def _lay_open(position: Struct) -> None:
    game, sight = position.game, position.sight
    board = game.board
    survey(position.public, sight)
    lows = highs = 0
    for seat in range(board.players):
        lows += (board.sizes[seat] > 0) & (sight.front[seat, 0] == 0)
        highs += (board.sizes[seat] > 0) & (sight.front[seat, 1] == 0)
    for seat in range(board.players):
        for number in range(13):
            position.copies[seat, number] = position.depth[seat, number] = 0
            position.guess[seat, number] = 1.0
        size = board.sizes[seat]
        for high in range(2):
            deep, last, cover = -1, 0, 0
            for at in range(size):
                card = game.hands[seat, size - 1 - at if high else at]
                position.copies[seat, card] += 1 - high
                if card != last:
                    deep, cover, last = deep + 1, last, card
                if not high or deep < position.depth[seat, card]:
                    position.depth[seat, card], position.cover[seat, card] = deep, cover
                    if position.copies[seat, card] > sight.at_ends[seat, card]:
                        ends = highs if high else lows
                        guess = 0.6 if sight.at_ends[seat, card] else 1 / max(ends - 0.5, 1.0)
                        position.guess[seat, card] = guess


@compiled_part
def _describe_number(position: Struct, n: int, rank: int, x: Array) -> None:
    game, public = position.game, position.sight
    board = game.board
    x[0], x[1], x[2] = 1, n == 7, n == board.chased
    if public.reach[n]:
        x[2 + public.reach[n]] = 1
    in_reach = unseen = 0
    for slot in range(board.table_size):
        unseen += not position.public.table[slot]
        in_reach += game.table[slot] == n
        x[6] += (game.table[slot] == n) & (not position.public.table[slot])
    ease = 1.0
    for copy in range(int(x[6])):
        ease *= (x[6] - copy) / (unseen - copy)
    for seat in range(board.players):
        in_reach += position.copies[seat, n] * (position.depth[seat, n] == 0)
        ease *= position.guess[seat, n]
    x[7], x[8], x[9] = position.goes_on * (n == board.chased), rank / 4, rank == 0
    x[11], x[12], x[13] = in_reach == 3, in_reach == 2, public.placed[n] - public.reach[n]
    taken = False
    for ahead in range(board.players):
        seat, at = (board.turn + ahead) % board.players, _GENERAL + _PER_SEAT * ahead
        copies, deep = position.copies[seat, n], position.depth[seat, n]
        private = 0 if deep else copies - public.at_ends[seat, n]
        knows, wins = public.reach[n] + private, would_win(board, seat, n) > 0
        x[at], x[at + 1], x[at + 2] = private, knows == 2, knows == 3
        x[at + 3] = (in_reach == 3) * ease / position.guess[seat, n]
        if knows == 3 and not taken:
            x[at + 4], x[at + 5], taken = 1, wins, True
        x[at + 6], x[at + 7] = wins, wins * x[at + 3]
        if deep:
            x[at + 8], x[at + 9] = copies, copies / deep
            x[10] += copies * deep / 4
            x[15] += (deep == 1) * public.reach[position.cover[seat, n]] / 2
    if board.links_win and n != 7:
        # The links of n are 7 away from it, or from its negative.
        for link in (abs(7 - n), n + 7):
            x[14] += 0.5 * (link <= board.numbers and not board.claimed >> link & 1)


@compiled_part
def _describe_setting(position: Struct, x: Array) -> None:
    board = position.game.board
    x[0], x[1], x[2], x[3] = 1, board.shown == 1, board.shown == 2, position.goes_on
    x[4], x[5], x[6] = board.links_win, board.three_win, board.sides < board.players
    x[7], x[6 + board.players] = board.swap_round > 0, 1
    for slot in range(board.table_size):
        x[13] += (not position.public.table[slot]) / 6
    for ahead in range(board.players):
        seat, at = (board.turn + ahead) % board.players, 16 + 6 * ahead
        x[14] += ((not position.sight.front[seat, 0]) + (not position.sight.front[seat, 1])) / 6
        trios, style = trios_of(board, seat), position.styles[seat % board.sides]
        x[at], x[at + 1], x[at + 2] = trios == 1, trios > 1, board.sizes[seat] / 6
        if style:
            x[at + 2 + min(style, 2)] = 1
        for number in range(1, board.numbers + 1):
            if not board.claimed >> number & 1:
                x[at + 5] += (number != 7 and would_win(board, seat, number) > 0) / 4


@compiled_part
def appraise(net: Struct, position: Struct, verdict: Struct) -> None:
    """Fill the verdict on a game that is not over."""
    board, top, one = position.game.board, as_variable(0), as_variable(1)
    _lay_open(position)
    left = row = 0
    for number in range(1, board.numbers + 1):
        left += not board.claimed >> number & 1
    clear(verdict.numbers, as_variable(12))
    for number in range(1, board.numbers + 1):
        if not board.claimed >> number & 1:
            _describe_number(position, number, min(row, left - 1 - row), verdict.numbers[row])
            row += 1
    clear(verdict.setting, one)
    _describe_setting(position, verdict.setting[0])

    clear(verdict.top, one)
    apply(verdict.setting, one, net.setting_to_number, verdict.top)
    clear(verdict.layer, as_variable(12))
    apply(verdict.numbers, left, net.number, verdict.layer)
    for row in range(left):
        add_row(verdict.top, top, 1.0, verdict.layer, row)
    rectify(verdict.layer, left)
    clear(verdict.pooled, one)
    for row in range(left):
        add_row(verdict.layer, row, POOLING, verdict.pooled, top)
    clear(verdict.top, one)
    apply(verdict.pooled, one, net.pooled, verdict.top)
    apply(verdict.setting, one, net.setting, verdict.top)
    rectify(verdict.top, one)
    clear(verdict.chances, one)
    apply(verdict.top, one, net.score, verdict.chances)
    total = 0.0
    for side in range(MAX_SEATS):
        verdict.chances[0, side] = exp(verdict.chances[0, side]) if side < board.sides else 0
        total += verdict.chances[0, side]
    for side in range(board.sides):
        verdict.chances[0, side] /= total


def critic_gradient(net: Struct, verdicts: Array, targets: Array) -> dict[str, Array]:
    """Of the log-likelihood of those chances."""
    setting, pooled, top_layer = (verdicts[name][:, 0] for name in ("setting", "pooled", "top"))
    score = targets - verdicts["chances"][:, 0]
    top = score @ net["score"].T * (top_layer > 0)
    layer = (POOLING * top @ net["pooled"].T)[:, None] * (verdicts["layer"] > 0)
    return {
        "number": verdicts["numbers"].reshape(-1, _NUMBER).T @ layer.reshape(-1, WIDE),
        "setting_to_number": setting.T @ (np.ones(12, np.float32) @ layer),
        "pooled": pooled.T @ top,
        "setting": setting.T @ top,
        "score": top_layer.T @ score,
    }
