"""The critic: each side's chance to win, judged on the true deal. Only training ever asks it.

It needs no odds, so it is cheap enough to ask about every move that a learner might have made.
Seats and sides are counted from the one in turn.
"""

from math import exp
from typing import Any

import numpy as np

from trio_game.bots.expert.features import blank, layout, width
from trio_game.bots.expert.network import POOLING, WIDE, apply, encode, rectify
from trio_game.bots.expert.position import open_link, trios_of_three
from trio_game.bots.expert.sight import SIGHT, survey
from trio_game.kernel import GAME, KNOWLEDGE, TABLE, Array, Struct, as_variable, compiled, would_win
from trio_game.kernel.actions import MAX_SEATS
from trio_game.kernel.board import position_of
from trio_game.kernel.game import card_at, step
from trio_game.kernel.knowledge import see_reveal
from trio_game.training.rivals import FORGETS, LEARNER, LOOSE, SHARP

# One seat's hold on one number. A seat's reach is the public one and its own secret copies.
_HOLD = layout(
    "secret_copies reach_two reach_three ease takes_first takes_first_and_wins wins ease_of_win",
    "buried_copies buried_nearness",
)
_NUMBER = layout(
    "bias is_seven is_chased",
    ("public_reach", "f4", 3),
    "under_unseen_slots trio_chance rank outermost buried_depth true_reach_three true_reach_two",
    "public_buried links_left cover_reach",
    ("seats", _HOLD, MAX_SEATS),
)
_SEAT = layout("one_trio two_trios hand_size plays_loosely plays_by_network winning_numbers")
_SETTING = layout(
    "bias one_shown two_shown trio_chance links_win three_win teams swap_round",
    ("players", "f4", MAX_SEATS - 1),  # One-hot, from two.
    "unseen_slots unseen_ends padding",
    ("seats", _SEAT, MAX_SEATS),
    ("plays_plainly", "f4", MAX_SEATS),
    ("forgets", "f4", MAX_SEATS),
)

CRITIC = np.dtype(
    [
        ("number", "<f4", (width(_NUMBER), WIDE)),
        ("setting_to_number", "<f4", (width(_SETTING), WIDE)),
        ("pooled", "<f4", (WIDE, WIDE)),
        ("setting", "<f4", (width(_SETTING), WIDE)),
        ("score", "<f4", (WIDE, MAX_SEATS)),
    ]
)

# The critic's inputs and activations, kept for the backward pass.
EVALUATION = np.dtype(
    [
        ("numbers", "f4", (12, width(_NUMBER))),
        ("setting", "f4", (1, width(_SETTING))),
        ("layer", "f4", (12, WIDE)),
        ("pooled", "f4", (1, WIDE)),
        ("top", "f4", (1, WIDE)),
        ("chances", "f4", (1, MAX_SEATS)),
    ],
    align=True,
)

POSITION = np.dtype(
    [
        ("game", GAME),
        ("public", KNOWLEDGE),
        ("trio_chance", "f8"),  # In mid-turn, the player's own chance of the trio.
        ("styles", "i8", MAX_SEATS),
        # Worked out from those.
        ("sight", SIGHT),
        ("copies", "i8", (MAX_SEATS, 13)),
        ("depth", "i8", (MAX_SEATS, 13)),  # How many other numbers cover it,
        ("cover", "i8", (MAX_SEATS, 13)),  # and the nearest of them.
        ("guess", "f8", (MAX_SEATS, 13)),  # Roughly, a rival's chance to find them there.
        ("evaluation", EVALUATION),  # For those that need not be kept.
    ],
    align=True,
)


@compiled
def _survey_deal(position: Struct) -> None:
    """Find how each number lies in each hand."""
    game, sight = position.game, position.sight
    board = game.board
    survey(position.public, sight)
    lows = highs = 0
    for seat in range(board.players):
        lows += (board.sizes[seat] > 0) & (sight.front[seat, 0] == 0)
        highs += (board.sizes[seat] > 0) & (sight.front[seat, 1] == 0)
    for seat in range(board.players):
        position.copies[seat] = position.depth[seat] = 0
        position.guess[seat] = 1.0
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


@compiled
def _describe_number(position: Struct, n: int, rank: int, features: Struct) -> None:
    game, public = position.game, position.sight
    board = game.board
    features.bias, features.is_seven, features.is_chased = 1, n == 7, n == board.chased
    if public.reach[n]:
        features.public_reach[public.reach[n] - 1] = 1
    in_reach = unseen = 0
    for slot in range(board.table_size):
        unseen += not position.public.table[slot]
        in_reach += game.table[slot] == n
        features.under_unseen_slots += (game.table[slot] == n) & (not position.public.table[slot])
    # Roughly, the chance of finding every copy by guessing.
    ease = 1.0
    for copy in range(int(features.under_unseen_slots)):
        ease *= (features.under_unseen_slots - copy) / (unseen - copy)
    for seat in range(board.players):
        in_reach += position.copies[seat, n] * (position.depth[seat, n] == 0)
        ease *= position.guess[seat, n]
    features.trio_chance = position.trio_chance * (n == board.chased)
    features.rank, features.outermost = rank / 4, rank == 0
    features.true_reach_three, features.true_reach_two = in_reach == 3, in_reach == 2
    features.public_buried = public.placed[n] - public.reach[n]
    taken = False
    for ahead in range(board.players):
        seat, hold = (board.turn + ahead) % board.players, features.seats[ahead]
        copies, deep = position.copies[seat, n], position.depth[seat, n]
        secret = 0 if deep else copies - public.at_ends[seat, n]
        reach, wins = public.reach[n] + secret, would_win(board, seat, n) > 0
        hold.secret_copies, hold.reach_two, hold.reach_three = secret, reach == 2, reach == 3
        hold.ease = (in_reach == 3) * ease / position.guess[seat, n]
        if reach == 3 and not taken:
            hold.takes_first, hold.takes_first_and_wins, taken = 1, wins, True
        hold.wins, hold.ease_of_win = wins, wins * hold.ease
        if deep:
            hold.buried_copies, hold.buried_nearness = copies, copies / deep
            features.buried_depth += copies * deep / 4
            features.cover_reach += (deep == 1) * public.reach[position.cover[seat, n]] / 2
    for which in range(2):
        features.links_left += 0.5 * (open_link(board, n, which) > 0)


@compiled
def _describe_setting(position: Struct, setting: Struct) -> None:
    board, front = position.game.board, position.sight.front
    setting.bias, setting.trio_chance = 1, position.trio_chance
    setting.one_shown, setting.two_shown = board.shown == 1, board.shown == 2
    setting.links_win, setting.three_win = board.links_win, board.trios_to_win > 0
    setting.teams, setting.swap_round = board.sides < board.players, board.swap_round > 0
    setting.players[board.players - 2] = 1
    for slot in range(board.table_size):
        setting.unseen_slots += (not position.public.table[slot]) / 6
    for ahead in range(board.players):
        seat, player = (board.turn + ahead) % board.players, setting.seats[ahead]
        setting.unseen_ends += ((not front[seat, 0]) + (not front[seat, 1])) / 6
        trios, style = trios_of_three(board, seat), position.styles[seat % board.sides]
        player.one_trio, player.two_trios = trios == 1, trios > 1
        player.hand_size = board.sizes[seat] / 6
        player.plays_loosely, player.plays_by_network = style == LOOSE, style >= LEARNER
        setting.plays_plainly[ahead] = SHARP <= style < LEARNER
        setting.forgets[ahead] = 2 * FORGETS[style]
        for number in range(1, board.numbers + 1):
            if not board.claimed >> number & 1:
                player.winning_numbers += (number != 7 and would_win(board, seat, number) > 0) / 4


@compiled
def evaluate(net: Struct, position: Struct, evaluation: Struct) -> None:
    """The forward pass, for a game that is not over."""
    board, numbers, one = position.game.board, evaluation.numbers, as_variable(1)
    _survey_deal(position)
    left = row = 0
    for number in range(1, board.numbers + 1):
        left += not board.claimed >> number & 1
    numbers[:] = 0
    for number in range(1, board.numbers + 1):
        if not board.claimed >> number & 1:
            features = numbers[row].view(_NUMBER)[0]
            _describe_number(position, number, min(row, left - 1 - row), features)
            row += 1
    _describe_setting(position, blank(evaluation.setting[0], _SETTING))

    evaluation.top[:] = 0
    apply(evaluation.setting, one, net.setting_to_number, evaluation.top)
    encode(numbers, left, net.number, evaluation.top, evaluation.layer, evaluation.pooled)
    evaluation.top[:] = 0
    apply(evaluation.pooled, one, net.pooled, evaluation.top)
    apply(evaluation.setting, one, net.setting, evaluation.top)
    rectify(evaluation.top, one)
    evaluation.chances[:] = 0
    apply(evaluation.top, one, net.score, evaluation.chances)
    total = 0.0
    for side in range(MAX_SEATS):
        evaluation.chances[0, side] = exp(evaluation.chances[0, side]) if side < board.sides else 0
        total += evaluation.chances[0, side]
    for side in range(board.sides):
        evaluation.chances[0, side] /= total


@compiled
def value_after(
    critic: Struct, game: Struct, public: Struct, work: Struct, position: Struct, action: int
) -> Any:
    """The chance that the seat in turn wins if it makes that reveal, on the true deal."""
    board, card = game.board, card_at(game, action)
    position.game, position.public = game, public
    after, evaluation = position.game.board, position.evaluation
    see_reveal(position.public, action, card)
    step(position.game, action)
    if after.turn < 0:
        return 1.0
    if action >= TABLE:
        shows = 1.0 if public.table[action - TABLE] else work.unseen_slot[card]
    else:
        shows = work.hands[action >> 1, position_of(board, action), card]
    position.trio_chance = work.finish[action, card] / shows if after.shown else 0.0
    evaluate(critic, position, evaluation)
    return np.float64(evaluation.chances[0, (board.turn - after.turn) % board.sides])


def critic_gradient(net: Struct, evaluations: Array, targets: Array) -> dict[str, Array]:
    """The gradient of the log-likelihood of the target chances."""
    setting, pooled, top_layer = (evaluations[name][:, 0] for name in ("setting", "pooled", "top"))
    score = targets - evaluations["chances"][:, 0]
    top = score @ net["score"].T * (top_layer > 0)
    layer = (POOLING * top @ net["pooled"].T)[:, None] * (evaluations["layer"] > 0)
    return {
        "number": evaluations["numbers"].reshape(-1, width(_NUMBER)).T @ layer.reshape(-1, WIDE),
        "setting_to_number": setting.T @ (np.ones(12, np.float32) @ layer),
        "pooled": pooled.T @ top,
        "setting": setting.T @ top,
        "score": top_layer.T @ score,
    }
