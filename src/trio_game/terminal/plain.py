"""The game line by line: whole sentences, no drawing, and nothing that happens on a timer."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress

from trio_game.bots import LEVELS
from trio_game.rules import Miss, Trio, TrioError
from trio_game.tables.options import Options
from trio_game.terminal import coaching
from trio_game.terminal.host import Host
from trio_game.terminal.lines import MAX_LINE, Lines
from trio_game.terminal.saves import save_record
from trio_game.terminal.scene import Scene, needs, rules_lines
from trio_game.terminal.sitting import Sitting
from trio_game.terminal.typed import (
    aid_names,
    read_aid,
    read_choices,
    read_command,
    read_move,
    tokens,
)
from trio_game.words import Words, capital


class Plain:
    def __init__(self, host: Host, lines: Lines) -> None:
        self.host, self.words, self.lines = host, host.words, lines
        self._scenes = asyncio.Queue[Scene]()

    def run(self, sitting: Sitting) -> None:
        # The event loop stands still while a line is read, so that Ctrl-C can end the reading.
        with asyncio.Runner() as runner, suppress(EOFError):
            try:
                runner.run(self._begin(sitting))
                while True:
                    line = self.lines.ask(self.words(f"plain.ask.{self.host.scene.phase}"))
                    try:
                        runner.run(self._obey(line))
                    except TrioError as error:
                        self.lines.say(str(error))
            except KeyboardInterrupt:
                self.lines.break_off()
                raise
            finally:
                runner.run(self.host.close())

    async def _begin(self, sitting: Sitting) -> None:
        await self.host.sit(sitting, Options(show_ms=0), self._scenes.put_nowait)
        scene = self.host.scene
        self._tell_notes()
        self.lines.say(_opening(scene, sitting.choices.levels), self.words("plain.intro"))
        self.lines.keep()
        if sitting.begun:
            self.lines.say(*_standings(scene), *scene.face_up())
        else:
            self.lines.say(scene.teller.starts(scene.game["first"]))
        await self._until_asked()

    async def _obey(self, line: str) -> None:
        host, words, say = self.host, self.words, self.lines.say
        if len(line) > MAX_LINE:
            raise TrioError("too_long", words("refusal.too_long"))
        sitting, (command, rest) = host.sitting, read_command(line, words)
        if command == "save":
            say(save_record(sitting, words, rest))
        elif command == "again" and not sitting.over:
            say(words("refusal.not_over"))
        elif command in ("again", "new"):
            choices = read_choices(tokens(rest), sitting.choices, words, host.levels)
            await host.leave()
            await self._begin(host.deal(choices))
        elif command == "quit":
            raise EOFError
        elif command == "aid":
            sitting.choices = sitting.choices.changed(aid=read_aid(rest, words))
            host.saves.save()
            await host.send("aid", seat=0, aid=sitting.choices.aid)
            aid = words.labelled(words("aid.title"), words(f"aid.{sitting.choices.aid}"))
            say(f"{aid}.", *coaching.notes(host.scene))
        elif command in ("hint", "chances") and sitting.over:
            say(words("refusal.game_over"))
        elif command in ("hint", "chances") and sitting.choices.aid != "coach":
            say(_how_to_get("coach", words))
        elif command in ("hint", "chances", "review"):
            lines, _ = await host.ask_coach(command)
            say(*lines)
        elif command == "help":
            say(*_help(host.scene, host.levels))
        elif command:
            say(*_answer(command, host.scene))
        elif line:
            move = read_move(line, sitting.view, host.scene.teller, sitting.choices.name)
            # Only now, since moving shows that the player has heard all that they wanted to.
            if not host.scene.game["face_up"]:
                self.lines.wipe()
            await host.move(move)
            await self._until_asked()

    async def _until_asked(self) -> None:
        """Let the bots play, then say what the player needs for their own move."""
        while True:
            scene = await self._scenes.get()
            self._tell_news(scene)
            if scene.phase == "watch":
                await self.host.send("go_on")
            elif self._scenes.empty():
                return self.lines.say(*_asking(scene))

    def _tell_news(self, scene: Scene) -> None:
        if news := scene.news():
            if len(scene.game["face_up"]) == 1:
                before = self.host.sitting.view.events[: scene.game["step"]]
                turn = 1 + sum(isinstance(event, Miss | Trio) for event in before)
                news = f"{self.words('replay.turn', turn=turn)}. {news}"
            self.lines.say(news)
        self._tell_notes()

    def _tell_notes(self) -> None:
        self.lines.say(*self.host.saves.notes)
        self.host.saves.notes.clear()


def _opening(scene: Scene, levels: list[str]) -> str:
    words, rules, names = scene.words, scene.rules, scene.names[1:]
    if len(set(levels)) == 1 and levels[0] in LEVELS:
        bots = words.lower("screen.level", level=words.level(levels[0]))
        rivals = f"{words.listed(names)} ({bots})"
    else:
        rivals = words.listed(map("{} ({})".format, names, map(words.level, levels)))
    text = words("plain.opening", rules=words.rules(rules), names=rivals)
    teams = [scene.teller.teams(rules.sides)] if rules.teams else []
    return " ".join([text, words.goal(rules), *teams])


def _asking(scene: Scene) -> Iterator[str]:
    words, game = scene.words, scene.game
    if question := scene.question():
        yield question
    if game["result"]:
        yield from _every_card(scene)
        if level := game["result"]["next_level"]:
            yield words("plain.step_up", level=words.level(level).lower())
        yield words("plain.review")
    elif not game["face_up"]:
        yield from coaching.notes(scene)
        yield f"{_hand(scene)} {_table(scene)}" if game["table"] else _hand(scene)


def _answer(command: str, scene: Scene) -> Iterator[str]:
    if command == "rules":
        yield from rules_lines(scene.words, scene.rules)
    if command in ("trios", "look"):
        yield from _standings(scene)
    if command in ("hand", "look"):
        yield _hand(scene)
    if command in ("table", "look"):
        yield _table(scene)
    if command == "look":
        yield from (*coaching.notes(scene), *scene.face_up())
    if command == "notes" and not scene.own["aid"]:
        yield _how_to_get("notes", scene.words)
    elif command == "notes":
        yield from coaching.notes(scene) or [scene.words("aid.nothing_yet")]


def _how_to_get(aid: str, words: Words) -> str:
    return words("error.no_aid") + " " + words("plain.get_aid", aid=words.lower(f"aid.{aid}"))


def _help(scene: Scene, levels: Iterable[str]) -> Iterator[str]:
    words = scene.words
    named = ", ".join(words.level(level).lower() for level in levels)
    table = words("plain.help.table") if scene.game["table"] else ""
    details = {"name": scene.names[1], "table": table, "levels": named, "aids": aid_names(words)}
    for topic in ("moves", "swap", "look", "new", "end", "aid", "quit"):
        yield from words(f"plain.help.{topic}", **details).split("\n")


def _listed(scene: Scene, cards: Iterable[object]) -> str:
    return ", ".join(map(str, cards)) or scene.words.lower("hand.empty")


def _hand(scene: Scene) -> str:
    return scene.words("plain.hand", numbers=_listed(scene, scene.own["hand"]))


def _table(scene: Scene) -> str:
    words, cards = scene.words, scene.game["table"]
    up = [card["index"] for card in scene.game["face_up"] if card["seat"] is None]
    slots = [at + 1 for at, card in enumerate(cards) if card != 0 and at not in up]
    down = [words("plain.slot", slot=slot) for slot in slots]
    if down and len(down) == len(cards):
        down = [words("plain.slots", first=down[0], last=down[-1])]
    return words("plain.table", slots=_listed(scene, down))


def _standings(scene: Scene) -> Iterator[str]:
    words, game = scene.words, scene.game
    for seat, trios in enumerate(game["trios"]):
        key = "standing.trios" if trios else "standing.none"
        held = words(key, name=scene.names[seat], numbers=words.listed(trios), count=len(trios))
        text = f"{held}, {words('hand.closed', count=len(game['hands'][seat]))}."
        lacks = capital(needs(words, MAX_LINE, **game["needs"][seat]))
        yield text if game["result"] else f"{text} {lacks}{'' if lacks.endswith('!') else '.'}"


def _every_card(scene: Scene) -> Iterator[str]:
    words, game = scene.words, scene.game
    for seat, cards in enumerate(game["hands"]):
        key = f"plain.held.{scene.teller.person(seat)}"
        yield words(key, name=scene.names[seat], numbers=_listed(scene, cards))
    left = [
        words("plain.was", slot=words("plain.slot", slot=slot), value=card)
        for slot, card in enumerate(game["table"], 1)
        if card
    ]
    if left:
        yield words("plain.left", cards=", ".join(left))
