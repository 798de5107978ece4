"""The game line by line: whole sentences, no drawing, and nothing that happens on a timer."""

import asyncio
from contextlib import closing, suppress

from trio_game.bots import LEVELS
from trio_game.rules import Move, Reveal, TrioError
from trio_game.terminal import words
from trio_game.terminal.lines import Lines
from trio_game.terminal.saves import Saves, save_record
from trio_game.terminal.sitting import Sitting
from trio_game.terminal.thinking import Thinker
from trio_game.terminal.typed import read_choices, read_move, tokens

_COMMANDS = {word: command for command, said in words.COMMANDS.items() for word in said}


class Plain:
    sitting: Sitting

    def __init__(self, saves: Saves, lines: Lines) -> None:
        self.saves, self.lines = saves, lines
        self.thinker = Thinker(saves.notes)

    def run(self, sitting: Sitting) -> None:
        with asyncio.Runner() as self._runner, closing(self.thinker), suppress(EOFError):
            try:
                self._begin(sitting)
                while True:
                    try:
                        self._obey(self.lines.ask(words.ASK[self.sitting.phase]))
                    except TrioError as error:
                        self.lines.say(str(error))
            except KeyboardInterrupt:
                self.lines.break_off()
                raise

    def _begin(self, sitting: Sitting) -> None:
        self.sitting = sitting
        view, names = sitting.view, sitting.names
        self._tell_notes()
        self.lines.say(words.opening(view.rules, sitting.choices.level, names), words.PLAIN_INTRO)
        self.lines.keep()
        if sitting.begun:
            self.lines.say(*words.standings(view, names), *self._face_up())
        else:
            self.lines.say(words.starts(view.first, names))
        self._until_asked()

    def _obey(self, line: str) -> None:
        sitting, say = self.sitting, self.lines.say
        view, names, said = sitting.view, sitting.names, tokens(line)
        verb, _, rest = line.partition(" ")
        command = _COMMANDS.get(" ".join(said) or line)
        if verb.lower() == words.SAVE:
            say(save_record(sitting, rest.strip()))
        elif command == "again" and not sitting.over:
            say(words.REFUSALS["not_over"])
        elif command == "again" or verb.lower() == words.NEW:
            choices = sitting.choices if command else read_choices(said[1:], sitting.choices)
            self._begin(self.saves.start(Sitting.deal(choices)))
        elif command == "quit":
            raise EOFError
        elif command:
            say(*self._answer(command))
        elif line:
            move = read_move(line, view, names, sitting.choices.name)
            # Only now, since moving shows that the player has heard all that they wanted to.
            if not view.face_up:
                self.lines.wipe()
            self._play(move)
            self._until_asked()

    def _answer(self, command: str) -> list[str]:
        view, names = self.sitting.view, self.sitting.names
        rules = view.rules
        table = words.PLAIN_TABLE if view.slots else ""
        help_ = words.PLAIN_HELP.format(name=names[1], table=table, levels=", ".join(LEVELS))
        standings = words.standings(view, names)
        return {
            "help": help_.splitlines(),
            "rules": [words.RULES, words.GOALS[rules.mode]]
            + [words.LINKED] * (rules.mode != "simple")
            + [words.SWAPS] * rules.teams,
            "hand": [words.hand(view)],
            "table": [words.table(view)],
            "trios": standings,
            "look": [*standings, words.hand(view), words.table(view), *self._face_up()],
        }[command]

    def _face_up(self) -> list[str]:
        view = self.sitting.view
        reveals = view.events[len(view.events) - len(view.face_up) :]
        return [words.told(event, self.sitting.names) for event in reveals]

    def _until_asked(self) -> None:
        """Let the bots play, then say what the player needs for their own move."""
        sitting = self.sitting
        while asked := sitting.bot_view():
            if self.thinker.cold(sitting.choices.level):
                self.lines.say(words.WARMING)
            self._play(self._runner.run(self.thinker.choose(sitting, asked)))
        view, names = sitting.view, sitting.names
        if sitting.over:
            cards = sitting.open_cards()
            self.lines.say(words.result(view, names))
            self.lines.say(*words.every_card(cards["hands"], cards["table"], names))
            if sitting.next_level:
                self.lines.say(words.PLAIN_STEP_UP.format(level=sitting.next_level))
        elif view.in_swap_round:
            partner = names[view.rules.side(0)[1]]
            self.lines.say(words.YOUR_SWAP.format(partner=partner), words.hand(view))
        elif view.face_up:
            self.lines.say(words.chasing(view))
        else:
            table = [words.table(view)] if view.slots else []
            self.lines.say(" ".join([words.hand(view), *table]))

    def _play(self, move: Move) -> None:
        before = self.sitting.view
        events = self.saves.play(move)
        told = [words.told(event, self.sitting.names) for event in events]
        if events and isinstance(events[0], Reveal) and not before.face_up:
            told.insert(0, words.turn_number(before))
        if told:
            self.lines.say(" ".join(told).rstrip())
        self._tell_notes()

    def _tell_notes(self) -> None:
        self.lines.say(*self.saves.notes)
        self.saves.notes.clear()
