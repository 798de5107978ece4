"""The game's own page: its keys, its captions, and the commands that it sends."""

from collections.abc import Callable
from textwrap import wrap
from time import monotonic
from typing import cast

from textual import events, on

from trio_game.rules import Move, TrioError
from trio_game.tables.options import Options
from trio_game.tables.shapes import Pace
from trio_game.terminal import coaching
from trio_game.terminal.canvas import CREAM, GOLD, SOFT, TITLE, Canvas
from trio_game.terminal.drawing import SEAT_KEYS, SLOT_KEYS, Drawing
from trio_game.terminal.host import Host
from trio_game.terminal.menus import ReadingPage, SetupPage, help_page
from trio_game.terminal.page import Page, after
from trio_game.terminal.saves import save_record
from trio_game.terminal.scene import Scene
from trio_game.terminal.sitting import AIDS, PACES, Choices, Sitting

DOUBLE_TAP = 0.3

_SHORTCUTS = (
    {key: f"table {slot}" for slot, key in enumerate(SLOT_KEYS)}
    | {key: f"low {seat}" for seat, key in enumerate(SEAT_KEYS)}
    | {key.upper(): f"high {seat}" for seat, key in enumerate(SEAT_KEYS)}
    | {"k": "keep 0"}
)
_ALWAYS = {
    "p": "option.pace",
    "m": "aid.title",
    "n": "screen.new",
    "?": "rules.title",
    "q": "screen.quit",
}
# What each key asks the coach, and the title of its answer's page. A hint has none.
_QUESTIONS = {"t": ("hint", ""), "o": ("chances", "coach.chances"), "v": ("review", "review.title")}
_STEPS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


class TablePage(Page):
    def __init__(self, host: Host, deal: Callable[[Choices], None]) -> None:
        super().__init__(host.words)
        self.host, self.deal = host, deal
        self.cursor: str | None = None
        self._said, self._showing = "", False
        self._last_tap = ("", 0.0)
        self._hurried_at = 0.0
        self._asking = False
        self._advice: tuple[str | None, str] = (None, "")
        """The coach's word, after the prompt that it is for."""

    async def sit(self, sitting: Sitting) -> None:
        self.sitting = sitting
        await self.host.sit(sitting, Options(self._pace), self._show)
        if not sitting.begun:
            self._said = self.scene.teller.starts(self.scene.game["first"])
        elif face_up := self.scene.face_up():
            self._said = face_up[-1]

    @property
    def phase(self) -> str:
        return self.scene.phase

    @property
    def _pace(self) -> Pace:
        return cast(Pace, self.sitting.choices.pace.replace("manual", "normal"))

    def _show(self, scene: Scene) -> None:
        showing = bool(scene.game["show"])
        if scene.screen["cue"] or (self._showing and not showing):
            self._said = scene.news()
        self.scene, self._showing = scene, showing
        self.refresh()
        self.call_next(self._keep_up)

    @on(events.ScreenSuspend)
    @on(events.ScreenResume)
    @on(events.Resize)
    async def _keep_up(self) -> None:
        """Tell the table what it needs to know of this page. Time runs only while it is seen."""
        if self.scene is not self.host.scene:  # This table has been left.
            return
        send, table, show = self.host.send, self.scene.screen["table"], self.scene.game["show"]
        hidden = not (self.is_active and self.fits)
        if hidden != table["paused"]:
            await send("pause" if hidden else "resume")
        if self._pace != table["options"]["pace"]:
            await send("options", pace=self._pace)
        if self.sitting.choices.aid != table["seats"][0]["aid"]:
            await send("aid", seat=0, aid=self.sitting.choices.aid)
        if self.scene.own["note"]:  # The caption has told it.
            await send("dismiss", seat=0)
        if show and not hidden and self.sitting.choices.pace != "manual":
            await send("seen", show=show["id"])
        if self.host.saves.notes:
            await self.app.run_action("tell_notes")

    def paint(self, canvas: Canvas) -> None:
        words, choices = self.words, self.sitting.choices
        x = canvas.put(1, 0, TITLE, f"bold {GOLD}")
        levels = "/".join(map(words.level, dict.fromkeys(choices.levels)))
        bots = words("screen.level", level=levels)
        pace = words("screen.pace", pace=words.lower(f"pace.{choices.pace}"))
        status = f"{words.rules(choices.rules, short=True)} · {pace}"
        if x + len(longer := f"{status} · {bots}") + 3 <= canvas.width:
            status = longer
        canvas.put(canvas.width - len(status) - 1, 0, status, SOFT)
        y = Drawing(canvas, self.scene, self.cursor).draw()
        for row, (line, style) in enumerate(self._caption(canvas.width), y):
            canvas.centre(row, line, style)
        self.list_keys(canvas, canvas.height - 2, self._keys())
        keys = {key: words(label) for key, label in _ALWAYS.items()}
        self.list_keys(canvas, canvas.height - 1, keys)

    def _caption(self, width: int) -> list[tuple[str, str]]:
        """Three lines: the news or a hint, the prompt, and as room allows the memory aid's."""
        scene, (prompt, advice) = self.scene, self._advice
        said = advice if advice and prompt == scene.own["prompt"] else self._said
        lines = [(line, f"bold {CREAM}") for line in wrap(said, width, max_lines=2)]
        style = SOFT if self.phase == "watch" else f"bold {GOLD}"
        lines += [(line, style) for line in wrap(self._prompt(), width)]
        for reminder in (*coaching.before_swap(scene), *coaching.last_turn(scene)):
            if len(lines) + len(more := wrap(reminder, width)) <= 3:
                lines += [(line, SOFT) for line in more]
        # The prompt keeps to the middle line where it can.
        return lines[-3:] if said or len(lines) == 3 else [("", ""), *lines]

    def _prompt(self) -> str:
        scene, words, game = self.scene, self.words, self.scene.game
        if self.phase != "watch":
            return scene.question() or words("story.turn.you") + "."
        if game["show"]:
            return words("screen.go_on") if self.sitting.choices.pace == "manual" else ""
        if game["phase"] == "swap":
            choosing = words("story.choosing", count=len(game["swapping"]) // 2)
            return words.labelled(words("story.swap_round"), choosing) + "."
        return words("story.turn.other", name=scene.names[game["turn"] or 0]) + "."

    def _keys(self) -> dict[str, str]:
        words, choose = self.words, self.words("screen.choose")
        if result := self.scene.game["result"]:
            keys = {"r": words("end.rematch"), "v": words("review.title"), "s": words("end.record")}
            if level := result["next_level"]:
                keys["u"] = words("end.next_level", level=words.level(level))
            return keys
        more = {"": words("screen.or_click")}
        if self.sitting.choices.aid == "coach":
            more = {"t": words("coach.hint"), "o": words("coach.chances")}
        if self.phase == "turn":
            return {"←↑↓→": choose, "enter": words("screen.reveal"), **more}
        if self.phase == "swap":
            return {"←→": choose, "enter": words("screen.offer"), "k": words("swap.keep"), **more}
        return {"space": words("play.go_on")}

    def options(self) -> dict[str, Move]:
        """The player's moves, by the target that makes each."""
        own = self.scene.own
        if self.phase == "swap":
            offers = {f"card {at}": Move("offer", 0, card) for at, card in enumerate(own["hand"])}
            return offers | {"keep 0": Move("keep", 0)}
        return {move: Move.parse(move) for move in own["legal"]}

    def _go_on(self) -> None:
        """The press that hurried a bot may have a twin, which must not wipe its miss."""
        game, now = self.scene.game, monotonic()
        twin = now - self._hurried_at < DOUBLE_TAP
        if twin or not game["show"]:
            self._hurried_at = now
        if not (twin and game["show"]):
            self.call_next(self.host.send, "go_on", step=game["step"])

    def pressed(self, key: str) -> None:
        sitting, words, result = self.sitting, self.words, self.scene.game["result"]
        if key == "enter" and self.cursor in self.options():
            self._take(self.cursor)
        elif key in (*_STEPS, "up", "down", "enter"):
            self._move_cursor(key)
        elif key in _SHORTCUTS:
            self._take(_SHORTCUTS[key])
        elif key == "space":
            self._go_on()
        elif key == "p":
            sitting.choices = sitting.choices.changed(pace=after(PACES, sitting.choices.pace))
            self.host.saves.save()
        elif key == "m":
            sitting.choices = sitting.choices.changed(aid=after(AIDS, sitting.choices.aid))
            self.host.saves.save()
            self.mention(words.labelled(words("aid.title"), words(f"aid.{sitting.choices.aid}")))
        elif key in ("t", "o") and (result or sitting.choices.aid != "coach"):
            self.mention(words("refusal.game_over" if result else "screen.get_coach"))
        elif key in ("t", "o") and not self.scene.own["prompt"]:
            self.mention(words("coach.wait"))
        elif (key in ("t", "o") or (key == "v" and result)) and not self._asking:
            self._asking = True
            self.run_worker(self._ask_coach(*_QUESTIONS[key]))
        elif key in ("?", "h", "f1"):
            self.app.push_screen(help_page(words, sitting.choices.rules))
        elif key == "n":
            note = words("screen.replaces") if sitting.begun and not sitting.over else ""
            self.app.push_screen(SetupPage(self.host, sitting.choices, self.deal, note))
        elif key == "r" and result:
            self.deal(sitting.choices)
        elif key == "u" and result and result["next_level"]:
            self.deal(sitting.choices.seating([result["next_level"]]))
        elif key == "s":
            self.host.saves.notes.append(save_record(sitting, words))
        self.call_next(self._keep_up)

    async def _ask_coach(self, question: str, title: str) -> None:
        """The keys work meanwhile, so an answer may come after the move that it was for."""
        words, prompt = self.words, self.scene.own["prompt"]
        self._advice = prompt, words("coach.thinking")
        self.refresh()
        try:
            lines, hinted = await self.host.ask_coach(question)
        except TrioError as error:
            lines, hinted, title = [str(error)], None, ""
        self._asking, self._advice = False, (prompt, "" if title else " ".join(lines))
        if self.is_active and prompt == self.scene.own["prompt"]:
            moves = self.options().items()
            self.cursor = next((at for at, move in moves if str(move) == hinted), self.cursor)
            if title:
                self.app.push_screen(ReadingPage(words, words(title), lines))
        self.refresh()

    def clicked(self, target: str | None) -> None:
        # A click on a card never means "go on": a moment later, it would reveal that card.
        if target:
            self._take(target)
        else:
            self._press("space")

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.canvas().target_at(event.screen_x, event.screen_y)
        if target != self.cursor and target in self.options():
            self.cursor = target
            self.refresh()

    def _take(self, target: str) -> None:
        if not (move := self.options().get(target)):
            return
        # The same end of a hand is legal twice, so a bounce or a held key would reveal two cards.
        (last, when), self._last_tap = self._last_tap, (target, monotonic())
        if last != target or monotonic() - when >= DOUBLE_TAP:
            self.cursor = target
            self.call_next(self.host.move, move)

    def _move_cursor(self, key: str) -> None:
        targets = self.canvas().targets
        at = {name: targets[name].center for name in self.options()}
        order = sorted(at, key=lambda name: (self.phase == "turn" and at[name][1], at[name][0]))
        if not order:
            return
        if self.cursor not in at:
            self.cursor = order[0]
        elif key in _STEPS:
            self.cursor = after(order, self.cursor, _STEPS[key])
        else:
            x, y = at[self.cursor]
            ahead = [name for name in order if (at[name][1] - y) * (1 if key == "down" else -1) > 1]
            self.cursor = min(
                ahead,
                key=lambda name: (abs(at[name][1] - y) // 3, abs(at[name][0] - x)),
                default=self.cursor,
            )
