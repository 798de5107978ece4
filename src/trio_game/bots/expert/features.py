"""The network's inputs by name. Each layout is a record to view over one row of floats.

The order is that of the weights, so a new feature goes at the end, where older weights ignore it.
A number's rank is how many unclaimed numbers lie beyond it. Its reach is how many of its known
copies a turn can get to, and a `reach` of three floats is one-hot for one to three copies.
"""

from typing import Any

import numpy as np

from trio_game.kernel import Array, Struct, compiled, record_type

# What another seat is to this one. The first three are rivals.
NEXT, SECOND, LATER, PARTNER, ROLES = range(5)
# The kinds of ask. The first two are a rival's unseen lowest and highest card.
UNSEEN_SLOT, OWN_CARD, PUBLIC_CARD, KINDS = range(2, 6)


def layout(*parts: str | tuple[Any, ...]) -> np.dtype[np.void]:
    """A record with a float for each word of a string, and NumPy's field for each tuple."""
    fields: list[tuple[Any, ...]] = []
    for part in parts:
        fields += [(name, "f4") for name in part.split()] if isinstance(part, str) else [part]
    return record_type(fields)


def width(features: np.dtype[np.void]) -> int:
    """How many floats a layout covers."""
    return features.itemsize // 4


@compiled
def blank(row: Array, features: np.dtype[np.void]) -> Struct:
    """Set a row to zeros, and return it as a record of those features."""
    row[:] = 0
    return row.view(features)[0]


# What a seat has done about one number.
SIGNS = layout(
    ("began_with_on_offer", "f4", 2),  # It began a turn with one, or two, copies on offer.
    "opened_with",
    ("missed_copy", "f4", 2),  # It missed the second, or the third.
    "missed_at_rival missed_on_table missed_elsewhere",
)

# One reveal, as evidence that the asker holds one number. All of it is public. A number's side is
# the end of the asker's hand that it would be nearer to, and the aim is what the ask would find.
ASK = layout(
    "bias opening two_shown is_chased is_seven wins_for_asker",
    "at_asker_end next_to_asker_end beyond outermost second_outermost held",
    ("on_offer", "f4", 2),
    "buried_elsewhere open_ends unseen_slots",
    # What was asked for.
    "same_side other_side unseen_slot own_same_side own_other_side public_copy public_other",
    "could_be_first could_be_second cannot_be deeper asks_next",
    ("aim_on_offer", "f4", 2),
    "aim_open_ends aim_wins",
    ("others_on_offer", "f4", 3),  # The most of any other number.
    # What the asker has done before, since it says less the second time.
    "turns same_openings passed_one passed_two lapses repeats",
    "players hand_size teams links_win with_partner next_wins",
)

# One end card of another hand being one number.
CLUE = layout(
    "bias chance log_chance outermost second_outermost rank public_reach wins_for_owner",
    ("signs", SIGNS),
    # The owner's openings by kind: those since this end changed, and the last one.
    ("recent_openings", "f4", KINDS),
    ("last_opening", "f4", KINDS),
    "lean_to_this_end other_end_public teams",
    "partner_gave partner_gave_this given_outerness",  # In the seat's last swap.
)

# One unclaimed number.
NUMBER = layout(
    "is_seven is_chased outermost rank distance_to_sevens sevens_rank",
    ("public_reach", "f4", 3),
    "public_buried",
    ("own_reach", "f4", 3),
    "secret_at_own_ends buried_in_own_hand nearness_to_own_end under_unseen_slots",
    "trio_chance root_trio_chance likeliest_unseen_end wins",
    ("wins_for_rival", "f4", PARTNER),
    ("at_unseen_ends", "f4", ROLES),
    ("threat", "f4", ROLES),  # The chance that such a seat is sure of the trio.
    "winning_threat links_left link_reach link_held link_outerness",
    # The number that its trio would uncover: as everyone knows it, then as the seat does.
    "public_uncovered_reach public_uncovers_trio uncovered_wins_for_next",
    "own_uncovered_reach own_uncovers_trio uncovered_wins uncovers_seven",
    "gave got with_partner in_anyones_reach",
)

# What all moves have in common.
CONTEXT = layout(
    "bias one_shown two_shown trio_chance hopeless",
    "links_win three_win teams players two_sides one_trio two_trios",
    ("rival_trios", "f4", PARTNER),
    "rivals_with_two_trios numbers_left unseen_slots idle_turns hand_size",
    "swap_round plays_next partner_plays_next turns_to_wait",
    ("sevens", NUMBER),
    ("chased", NUMBER),
    "rival_lapses rival_repeats fewest_repeats rounds",  # How well the rivals remember.
    "waiting rivals_before rivals_with_one_trio rivals_winning_numbers",
)

PLACE = layout("own table", ("owner", "f4", ROLES), "public known depth")
OFFER = layout("made lands_at_end other_copies")

# One reveal or swap answer, or the position as it stands.
MOVE = layout(
    "log_worth counters_reveal counters_swap bias log_exact_worth worth",
    "trio_chance win_chance match_chance entropy",
    ("place", PLACE),
    "owner_trios owner_hand_size other_end_public cards_shown keep",
    ("offer", OFFER),
    "offered_from_end",
    "standing fair_log_odds lead sure_to_win",  # For the row that stands for the position.
)

# One move showing one number, and who could take that number afterwards.
OUTCOME = layout(
    "chance trio_chance win_chance root_trio_chance trio_sure match miss rank",
    ("public_reach", "f4", 3),
    "own_reach_two own_reach_three secret_reach",
    ("threat", "f4", ROLES),
    "winning_threat added_threat",
    ("place", PLACE),
    ("offer", OFFER),
)
