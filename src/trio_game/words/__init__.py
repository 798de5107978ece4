"""One catalogue for each language, for Python and the page. Nothing here is public."""

from trio_game.words.catalogue import FOLDER, LANGUAGES, Words, capital
from trio_game.words.names import UNNAMED, safe, seat_names
from trio_game.words.teller import Teller

__all__ = ["FOLDER", "LANGUAGES", "UNNAMED", "Teller", "Words", "capital", "safe", "seat_names"]
