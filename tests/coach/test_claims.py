"""What a review or a solution says, against the game itself."""

import json
import random
import re
from collections import Counter
from itertools import count, islice

import pytest

from tests.coach.games import phrases, played
from tests.support import ROOT
from trio_game import SETUPS, Game, Place, Record, Rules
from trio_game.bots import make_bot
from trio_game.coach import puzzles, review
from trio_game.coach.verdicts import Choice
from trio_game.odds import Odds
from trio_game.odds.bounds import bounds
from trio_game.words import LANGUAGES, Teller, Words
from trio_game.words.reviews import review_lines

CASES = [json.loads(line) for line in (ROOT / "tests/cases/reviews.jsonl").read_text().splitlines()]
NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]
SECOND_PERSON = {
    "en": "you|your|yours",
    "de": r"du|dich|dir|dein\w*",
    "fr": "tu|te|toi|ton|ta|tes",
    "es": "tú|tu|tus|te|has|podías|necesitabas|diste",
}


def told(case):
    found = review(Record.from_dict(case["record"]), case["seat"])
    turns = [turn for turn in found["turns"] if turn["turn"] in case["turns"]]
    return found, turns, "\n".join(review_lines(Teller(Words(), NAMES, case["seat"]), found))


def test_a_slip_at_47_per_cent_is_no_quiet_move():
    found, (turn,), text = told(CASES[0])
    assert (turn["kind"], found["recall"]) == ("memory_slip", {"tested": 2, "recalled": 1})
    assert "Table card 5 had been shown as a 10 on turn 5" in text


def test_a_slip_after_a_worse_mistake_is_a_note():
    found, turns, text = told(CASES[1])
    assert [[note["params"]["value"] for note in turn["notes"]] for turn in turns] == [[11], [11]]
    assert text.count("Table card 2 had been shown as an 11") >= 2
    # Both trios were under one in five by then.
    assert found["recall"]["tested"] == 0


def test_a_verdict_names_the_reveal_that_its_chances_are_of():
    _, _, text = told(CASES[2])
    assert "41%, against 18% for the card chosen. (At the turn's second card)" in text
    assert text.startswith("The whole turn's chance of a trio")


def with_a_slip(rules, seed):
    """A game of `sharp` bots up to a planted slip, and the chance that it threw away."""
    game, bot, rng = Game.deal(rules, seed=seed), make_bot("sharp", seed), random.Random(seed)
    while not game.over:
        view = game.view(game.to_act)
        if view.seat == 0 and view.face_up and rng.random() < 0.4:
            seen, chasing = view.memory.seen, view.face_up[0].value
            shown = {m: seen.get(p) for m in view.legal if (p := view.place_of(m)).seat != 0}
            if wrong := [move for move, card in shown.items() if card and card.value != chasing]:
                game.play(move := rng.choice(wrong))
                return game.record(), shown[move], max(Odds.of(view).finish.values())
        game.play(bot.choose(view))
    return None


def test_every_planted_slip_is_named_and_counts_unless_the_trio_was_unlikely():
    small = [rules for rules in SETUPS if rules.players <= 4]
    games = filter(None, (with_a_slip(small[seed % len(small)], seed) for seed in count()))
    counted = Counter()
    for record, card, chance in islice(games, 80):
        found = review(record, 0)
        turn, (note,) = found["turns"][-1], found["turns"][-1]["notes"]
        assert note["code"] == "slip_asked"
        assert (note["params"]["value"], note["params"]["turn"]) == (card.value, card.turn)
        view = Game.from_record(record, upto=len(record.moves) - 1).view(0)
        if Choice(view, Odds.of(view)).mismatch(make_bot("expert").choose(view)):
            continue  # The expert gives up too, and `test_opinions.py` checks what is said then.
        if chance >= 0.2:
            assert turn["mistake"]
            assert found["recall"]["recalled"] < found["recall"]["tested"]
        else:
            assert turn["reason"]["code"] != "slip_asked"
        counted[chance >= 0.2] += 1
    assert min(counted[True], counted[False]) >= 10


@pytest.mark.parametrize("rules", SETUPS[::3], ids=str)
def test_notes_are_the_cards_that_had_been_shown_otherwise_and_no_others(rules):
    record = played(rules, 1, "novice").record()
    for turn in review(record, 0)["turns"]:
        wanted = []
        for at, reveal in enumerate(turn["reveals"][1:], turn["start"] + 1):
            view = Game.from_record(record, upto=at).view(None)
            seen = view.place_of(reveal["move"]) in view.memory.seen
            wanted += [reveal["card"]] * (seen and reveal["value"] != view.face_up[0].value)
        assert [note["params"]["card"] for note in turn["notes"]] == wanted


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_review_of_somebody_else_never_says_you(language):
    words, you = Words(language), re.compile(rf"\b({SECOND_PERSON[language]})\b", re.I)
    said = set()
    for seed, rules in enumerate([Rules(), Rules("nana", 2), Rules("spicy", 4, teams=True)] * 4):
        found = review(played(rules, seed, "novice").record(), 1)
        assert not you.search("\n".join(review_lines(Teller(words, NAMES, None, 1), found)))
        said |= {phrase["code"] for phrase in phrases(found)}
    assert len(said) >= 15
    # Also the sentences that these games did not need.
    teller = Teller(words, NAMES, None, 1)
    catalogue = json.loads((ROOT / "src/trio_game/words/lang/en.json").read_text("utf-8"))
    for key in catalogue:
        if re.match(r"review\.(?!open)|say\.(?!hint|lesson|wrong|puzzle)", key):
            assert not you.search(words.template(teller.personal(key))), key


def test_a_stand_ins_turns_are_not_judged():
    record = played(Rules(), 3, "novice").record()
    whole = review(record, 0)
    bad = next(turn for turn in whole["turns"] if turn["kind"] == "memory_slip")
    found = review(record, 0, stood_in={bad["start"] + 1})
    assert found["stood_in"] == [bad["turn"]]
    assert found["turns"] == [turn for turn in whole["turns"] if turn is not bad]
    assert found["recall"]["tested"] == whole["recall"]["tested"] - 1


def test_each_count_is_right_and_rules_out_every_other_number():
    counted = 0
    for puzzle in islice((p for seed in count() for p in puzzles.puzzles_in(seed, 30)), 400):
        game = Game.from_record(puzzle.record)
        view = game.view(game.turn)
        cards = {Place(s, at): n for s, hand in enumerate(game.hands) for at, n in enumerate(hand)}
        cards |= {Place(None, at): n for at, n in enumerate(game.table) if n}
        unseen = Counter(n for place, n in cards.items() if place not in view.known)
        for step in puzzles.solution(puzzle, []).reasoning:
            if step["code"] not in ("why_counted", "why_only_hand"):
                continue
            said, counted = step["params"], counted + 1
            left = set(view.rules.numbers)
            for reason in said["because"]:
                code, params = reason["code"], reason["params"]
                if code == "count_between":
                    left = set(range(params["low"], params["high"] + 1))
                    assert left >= set(bounds(view)[said["card"]["seat"], said["card"]["index"]])
                    continue
                left -= set(params.get("values", params.get("gone")))
                if code == "count_gone":
                    assert not any(unseen[number] for number in params["gone"])
                    continue
                assert params["cards"] == sum(unseen[number] for number in params["kinds"])
                assert (params["places"] < params["cards"]) == (code == "count_room")
                assert params["places"] != params["cards"]
            assert left == {said["value"]}
    assert counted >= 20


def test_the_count_in_words():
    puzzle = puzzles.puzzle("counting-1")
    teller = Teller(Words(), NAMES, Game.from_record(puzzle.record).turn)
    assert teller.say(puzzles.solution(puzzle, []).reasoning[0]) == (
        "Ben's lowest had to be a 3, by a count of the unseen cards. The order of the hand allowed "
        "2 to 7. All the 2s, 4s and 5s were accounted for. If it were a 6 or a 7, the unseen 1s "
        "and 3s would not all fit: 4 to place, with room for 3."
    )


def test_only_the_first_card_of_a_solution_can_be_in_doubt():
    doubts = 0
    for puzzle in islice((p for seed in count() for p in puzzles.puzzles_in(seed, 30)), 150):
        game = Game.from_record(puzzle.record)
        for move, chance in Odds.of(game.view(game.turn)).finish.items():
            if chance == 1:
                value, _, (first, *others) = puzzles.solution(puzzle, [move])
                doubts += first["code"] == "why_either"
                assert value in first["params"].get("values", [value])
                assert "why_either" not in [step["code"] for step in others]
    assert doubts
