"""Every word that the terminal game says or understands."""

from collections.abc import Iterable, Sequence

from trio_game.rules import LINKS, Event, Miss, Move, NoSwap, Reveal, Rules, Swap, Trio, View
from trio_game.tables.screens import result_screen
from trio_game.words import Words

Names = Sequence[str]

YOU = "You"
BOT_NAMES = ("Ana", "Ben", "Cleo", "Dev", "Eva", "Finn")
MODES = {"simple": "Simple", "spicy": "Spicy", "nana": "nana"}
GOALS = {
    "simple": "Win with any three trios, or the trio of sevens.",
    "spicy": "Win with two linked trios, or the trio of sevens.",
    "nana": "Win with three trios, two linked trios, or the sevens.",
}
RULES = (
    "Reveal cards one at a time: a table card, or the lowest or highest of any hand, yours too. "
    "Three alike are a trio. A card that differs is a miss, and they all go back."
)
LINKED = "Linked: " + ", ".join(f"{a}-{b}" for a in LINKS for b in LINKS[a] if a < b) + "."
SWAPS = "Partners pool their trios. They swap a card if both offer one, unseen."

# Starting, saving and failing
RESUMED = "Your saved game goes on."
SAVED = "Your game is saved: run trio play to go on."
ELSEWHERE = "Another terminal has a game open, so this one is saved separately."
PUT_ASIDE = "The unfinished game is kept as {path} (open it with --resume)."
DAMAGED = "A saved game is damaged: {cause}. It is kept as {path}."
LEFT_ALONE = "A saved game cannot be opened, and is left as it is: {path}: {cause}."
NOT_SAVED = "The game could not be saved in {path}: {cause}."
RECORD_SAVED = "The record is saved as {path}. Give it to trio review to see how you played."
RECORD_FAILED = "The record could not be saved as {path}: {cause}."
RECORD_SECRET = "The game saves itself. Its record shows every card, so it waits for the end."
RESUME_ALONE = "--resume takes the game from its file: leave out the flags for a new deal"
BAD_CHOICE = "there is no {what} {given}: choose from {options}"
BAD_NAME = "a name has at most {limit} characters"
LEVEL, PACE = "bot level", "pace"
WARMING = "The bots are getting ready. The first time, that can take a minute."
STAND_IN = "The {level} bot failed, so {other} made its move."

# The full screen
APP, TITLE = "Trio", "T R I O"
TAGLINE = "Kaya Miyano's game of memory and deduction"
TABLE, LOWEST, HIGHEST, NO_CARDS, KEEP = "Table", "lowest", "highest", "no cards", "keep my hand"
PARTNER, TEAM, WINNER = "{name} (partner)", "{name} (team {team})", "winner"
YOUR_TURN = "Your turn: reveal a card."
YOUR_SWAP = "Swap round: offer {partner} a card, or keep your hand."
SWAPPING = "Swap round: the teams are deciding."
THEIR_TURN = "{name}'s turn."
GO_ON = "Press Space to go on."
TOO_SMALL = "Trio needs 80 columns and 24 lines.\nMake the window larger, or use trio play --plain."
STATUS = "{rules} · {level} bots · {pace} pace"
SETUP = {"mode": "Mode", "players": "Players", "teams": "Teams", "level": "Bots", "pace": "Pace"}
TEAMS = {False: "No", True: "In pairs"}
DEAL = "Deal"
REPLACES = "Dealing puts your unfinished game aside."
KEYS = {
    "turn": (("←↑↓→", "choose"), ("Enter", "reveal"), ("", "or click, or press a card's key")),
    "swap": (("←→", "choose"), ("Enter", "offer"), ("k", "keep"), ("", "or click")),
    "watch": (("Space", "go on"),),
    "over": (("r", "rematch"), ("s", "save the record")),
    "always": (("p", "pace"), ("n", "new game"), ("?", "help"), ("q", "quit")),
    "setup": (("←↑↓→", "choose, or click"), ("Enter", "deal"), ("q", "quit")),
    "back": (("Esc", "back"),),
}
STEP_UP = "step up to {level} bots"
HELP_TITLE = "How to play"
HELP_KEYS = (
    ("1-9, 0", "a table card; 0 is the tenth"),
    ("a-e, y", "the lowest card of that hand; y is yours"),
    ("A-E, Y", "with Shift, the highest"),
    ("Arrows", "choose a card, as Tab does; Enter takes it"),
    ("Mouse", "click a table card, or the left or right half of a hand"),
    ("Space", "go on without waiting"),
    ("p", "change the pace; at manual, cards stay up until Space"),
    ("q", "quit; the game is saved after every move"),
)
ANY_KEY = "Press any key to go on."

# Line by line
PLAIN_INTRO = "Type help at any time."
PLAIN_HELP = """Moves: {name} low, {name} high, my lowest, my highest{table}.
The start of a name is enough.
In a swap round: offer 5, or keep.
hand says your cards, table the table's, trios the score, and look all of it.
new deals again, and takes choices: new spicy 4 teams sharp. Bots: {levels}.
After a game: again for a rematch, and save for its record, or save and a file's name.
rules says the rules. quit leaves, and the game is saved."""
PLAIN_STEP_UP = "For stronger bots, type new {level}."
PLAIN_TABLE = ", or T3 for table card 3"
ASK = {
    "turn": "Your move?",
    "swap": "Offer a card, or keep?",
    "over": "Type again, save, new or quit.",
}
COMMANDS = {
    "help": ("help", "?", "h"),
    "rules": ("rules",),
    "hand": ("hand", "my hand", "cards", "my cards"),
    "table": ("table",),
    "trios": ("trios", "score"),
    "look": ("look", "status", "l"),
    "again": ("again", "rematch", "play again"),
    "quit": ("quit", "q", "exit", "bye"),
}
SAVE, NEW, IN_TEAMS = "save", "new", ("teams", "team", "pairs")
NEW_FILLERS = ("game", "in", "players", "player", "bots", "with", "against")
ENDS = dict.fromkeys(("low", "lowest", "lo", "l", "smallest", "min"), "low") | dict.fromkeys(
    ("high", "highest", "hi", "h", "biggest", "largest", "max"), "high"
)
MINE = ("my", "me", "mine", "own", "self", "myself", "i", "you", "your", "yours")
FILLERS = ("ask", "for", "the", "card", "of", "from", "reveal", "show", "flip", "turn", "over")
FILLERS_TOO = ("please", "hand", "next", "number")
TABLE_WORDS = ("t", "table", "slot", "middle", "center", "centre")
SEAT_WORDS, PARTNER_WORD = ("player", "p"), "partner"
OFFER_WORDS, ARTICLES = ("offer", "give", "swap", "o"), ("a", "an")
KEEP_WORDS = ("keep", "k", "no", "pass")
REFUSALS = {
    "not_understood": "{text} is not a move. Try {name} low, my highest, or help.",
    "too_long": "That line is too long to be a move.",
    "whose": "Whose card? Say a name too: {names}, or my.",
    "no_such_player": "Nobody here is called {text}. Say {names}, or my.",
    "which_player": "That could be {names}. Type more of the name.",
    "seat_number": "A bare number could count from 0 or from 1. Say a name: {names}, or my.",
    "which_end": "Which end of that hand? Add low or high.",
    "no_such_slot": "The table cards are T1 to T{last}.",
    "no_table": "A team game has no cards on the table. Try {name} low.",
    "empty_slot": "That table card has been taken in a trio.",
    "already_face_up": "That table card is already face up.",
    "empty_hand": "That hand has no cards left.",
    "hand_face_up": "Every card of that hand is already face up.",
    "swap_first": "First the swap: type offer and one of your numbers, or keep.",
    "no_swap_round": "There is no swap now, and you cannot pass: reveal a card.",
    "card_not_held": "You have no {number}. {hand}",
    "game_over": "The game is over.",
    "not_over": "This game is not over. Type new to leave it for another.",
    "bad_new": "{text} is no mode, number of players or bot level. Try: new spicy 4 teams sharp.",
}


def listed(items: Iterable[object], joint: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joint} {last}" if others else last


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _does(seats: Sequence[int], names: Names, verb: str) -> str:
    ending = "s" if len(seats) == 1 and seats[0] != 0 else ""
    return f"{listed(names[seat] for seat in seats)} {verb}{ending}"


def _source(move: Move, asker: int, names: Names) -> str:
    if move.kind == "table":
        return f"table card {move.target + 1}"
    whose = "your" if move.target == 0 else f"{names[move.target]}'s"
    return f"{'their own' if move.target == asker != 0 else whose} {move.kind}est"


def told(event: Event, names: Names) -> str:
    """An event of the player's view. The win is left to `result`."""
    match event:
        case Reveal(seat, move, value):
            return f"{_does([seat], names, 'reveal')} {_source(move, seat, names)}: {value}."
        case Miss():
            return "A miss."
        case Trio(seat, value):
            return f"{_does([seat], names, 'take')} the trio of {value}s!"
        case Swap(seats, int(gave), int(got)):
            return (
                f"You give {names[seats[1]]} {Words().number(gave)} and get {Words().number(got)}."
            )
        case Swap(seats):
            return f"{_does(seats, names, 'swap')}."
        case NoSwap(seats):
            return f"{listed(names[seat] for seat in seats)} do not swap."
    return ""


def result(view: View, names: Names) -> str:
    numbers = listed(f"{number}s" for number in result_screen(view)["numbers"])
    how = {"sevens": "the trio of sevens", "linked": f"the linked trios of {numbers}"}
    why = how.get(view.won_by or "", f"three trios: {numbers}")
    return f"{_does(view.winners, names, 'win')} with {why}{'!' if 0 in view.winners else '.'}"


def chasing(view: View) -> str:
    number = view.face_up[0].value
    links = [n for n in LINKS[number] if n in view.rules.numbers and view.rules.mode != "simple"]
    text = f"Find {'a second' if len(view.face_up) == 1 else 'the third'} {number}"
    return f"{text} (it links with {listed(links)})." if links else f"{text}."


def needs(width: int, trios: int | None, numbers: Sequence[int]) -> str:
    """What a side lacks, in as many words as the edge of its box holds.

    >>> needs(40, 2, [4, 7, 11]), needs(22, 2, [4, 7, 11]), needs(22, None, [7])
    ('needs 2 trios, 4s, 7s or 11s', '2 trios or 4s/7s/11s', 'needs a link or 7s')
    """
    if trios == 1:
        return "needs any trio"
    other = [f"{trios} trios"] if trios else ["a link"] * (len(numbers) == 1)
    wins = [f"{number}s" for number in numbers]
    forms = (f"needs {listed([*other, *wins], 'or')}", listed([*other, "/".join(wins)], "or"))
    return next((form for form in forms if len(form) <= width), "/".join(map(str, numbers)))


def opening(rules: Rules, level: str, names: Names) -> str:
    text = f"{rules}: you, then {listed(names[1:])} ({level} bots). {GOALS[rules.mode]}"
    teams = "; ".join(listed(names[seat] for seat in side) for side in rules.sides)
    return f"{text} Teams: {teams}." if rules.teams else text


def starts(seat: int, names: Names) -> str:
    return f"{_does([seat], names, 'start')}."


def turn_number(view: View) -> str:
    return f"Turn {1 + sum(isinstance(event, Miss | Trio) for event in view.events)}."


def _cards(cards: Iterable[int]) -> str:
    return ", ".join(map(str, cards)) or NO_CARDS


def hand(view: View) -> str:
    return f"Your hand: {_cards(view.hand)}."


def table(view: View) -> str:
    up = {card.place.position for card in view.face_up if card.place.seat is None}
    down = [f"T{slot + 1}" for slot, there in enumerate(view.slots) if there and slot not in up]
    if down and len(down) == len(view.slots):
        down = [f"{down[0]} to {down[-1]}"]
    return f"Face down on the table: {', '.join(down) or NO_CARDS}."


def standings(view: View, names: Names) -> list[str]:
    lines = []
    for seat, (size, trios) in enumerate(zip(view.hand_sizes, view.trios, strict=True)):
        held = f"trio{'s' * (len(trios) > 1)} of {listed(trios)}" if trios else "no trios"
        text = f"{names[seat]}: {size} card{'s' * (size != 1)}, {held}."
        if wins := view.turn is not None and view.winning_numbers(seat):
            any_left = len(wins) == len(view.rules.numbers) - sum(map(len, view.trios))
            text += " Any trio wins." if any_left else f" A trio of {listed(wins, 'or')} wins."
        lines.append(text)
    return lines


def every_card(hands: Sequence[Sequence[int]], slots: Sequence[int], names: Names) -> list[str]:
    lines = [f"{name} held {_cards(cards)}." for name, cards in zip(names, hands, strict=True)]
    left = ", ".join(f"T{slot} was {card}" for slot, card in enumerate(slots, 1) if card)
    return [*lines, f"On the table, {left}."] if left else lines
