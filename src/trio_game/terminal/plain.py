"""The game line by line: whole sentences, no drawing, and nothing that happens on a timer."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress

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
from trio_game.words import capital


class Plain:
    def __init__(self, host: Host, lines: Lines) -> None:
        self.host, self.words, self.lines = host, host.words, lines
        self._scenes = asyncio.Queue[Scene]()
        self._coach_asked = False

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
        self.lines.say(_opening(scene), self.words("plain.intro"))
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
            await self._begin(host.saves.start(Sitting.deal(choices)))
        elif command == "quit":
            raise EOFError
        elif command == "aid":
            sitting.choices = sitting.choices.changed(aid=read_aid(rest, words))
            host.saves.save()
            await host.send("aid", seat=0, aid=sitting.choices.aid)
            aid = words.labelled(words("aid.title"), words(f"aid.{sitting.choices.aid}"))
            say(f"{aid}.", *coaching.notes(host.scene))
        elif command in ("hint", "chances", "review"):
            await self._ask_coach(command)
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

    async def _ask_coach(self, command: str) -> None:
        host, scene, say = self.host, self.host.scene, self.lines.say
        aid = scene.own["aid"]
        will_think = (
            scene.game["result"] if command == "review" else aid and aid["level"] == "coach"
        )
        if will_think and not self._coach_asked:
            self._coach_asked = True
            say(self.words("coach.thinking"))
        if command == "review":
            say(*await host.review())
        elif command == "chances":
            say(*coaching.chances(scene, await host.advice()))
        elif hint := (await host.advice())["hint"]:
            say(scene.teller.say(hint["reason"]))

    async def _until_asked(self) -> None:
        """Let the bots play, then say what the player needs for their own move."""
        warming = False
        while True:
            scene = await self._scenes.get()
            self._tell_news(scene)
            if scene.screen["wait"]["warming"] and not warming:
                warming = True
                self.lines.say(self.words("told.warming"))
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


def _opening(scene: Scene) -> str:
    words, rules = scene.words, scene.rules
    rivals = words.listed(
        f"{name} ({words.level(seat['level'])})"
        for name, seat in zip(scene.names, scene.screen["table"]["seats"], strict=True)
        if seat["level"]
    )
    text = words("plain.opening", rules=words.rules(rules), names=rivals)
    teams = [scene.teller.teams(rules.sides)] if rules.teams else []
    return " ".join([text, words(f"mode.{rules.mode}.goal"), *teams])


def _asking(scene: Scene) -> Iterator[str]:
    words, game = scene.words, scene.game
    if question := scene.question():
        yield question
    if game["result"]:
        yield from _every_card(scene)
        if level := game["result"]["next_level"]:
            yield words("plain.step_up", level=words.level(level).lower())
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
    if command == "notes":
        yield from coaching.notes(scene) or [
            scene.words("aid.nothing_seen" if scene.own["aid"] else "error.no_aid")
        ]


def _help(scene: Scene, levels: Iterable[str]) -> Iterator[str]:
    words = scene.words
    named = ", ".join(words.level(level).lower() for level in levels)
    own = "swap" if scene.rules.teams else "table"
    for topic in ("moves", own, "look", "aid", "new", "end", "quit"):
        yield words(f"plain.help.{topic}", name=scene.names[1], levels=named, aids=aid_names(words))


def _listed(scene: Scene, cards: Iterable[object]) -> str:
    return ", ".join(map(str, cards)) or scene.words.lower("hand.empty")


def _hand(scene: Scene) -> str:
    return scene.words("plain.hand", numbers=_listed(scene, scene.own["hand"]))


def _table(scene: Scene) -> str:
    words, cards = scene.words, scene.game["table"]
    down = [words("plain.slot", slot=slot) for slot, card in enumerate(cards, 1) if card is None]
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
