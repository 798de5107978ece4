"""What an onlooker is told of the best reveal is true of the real cards."""

from collections import Counter

from tests.coach.games import played
from trio_game import Game, Rules
from trio_game.coach.onlooker import advice_for
from trio_game.odds import Odds
from trio_game.words import LANGUAGES, Teller, Words

SETUPS = Rules("simple", 3), Rules("nana", 2), Rules("simple", 3, highest=8, hand_size=7)


def test_the_hint_is_the_best_reveal_and_its_reason_holds():
    tellers, said = [Teller(Words(code), "ABC") for code in LANGUAGES], Counter()
    for rules, seed in ((rules, seed) for rules in SETUPS for seed in range(2)):
        record = played(rules, seed).record()
        game = Game.from_record(record, upto=0)
        for move in record.moves[:60]:
            view = game.view(None)
            odds, hint = Odds.of(view), advice_for(view)["hint"]
            chances = {str(move): chance for move, chance in odds.finish.items()}
            assert abs(hint["chance"] - max(chances.values())) <= 1e-4
            assert chances[hint["move"]] > max(chances.values()) - 1e-9
            assert all("{" not in teller.say(hint["reason"]) for teller in tellers)
            [why] = hint["reason"]["params"].get("because", [hint["reason"]])
            place, params = view.place_of(hint["move"]), why["params"]
            said[why["code"]] += 1
            if why["code"] == "public_likely":
                assert abs(odds.at(place)[params["value"]] - params["chance"]) <= 1e-4
            elif why["code"] != "public_no_trio":
                assert game.copy().play(hint["move"])[0].value == params["value"]
                seen = view.memory.seen.get(place)
                assert (seen and seen.turn) == params.get("turn")
            game.play(move)
    assert set(said) == {"public_shown", "public_deduced", "public_likely", "public_no_trio"}
