"""A table as time passes: it takes moves, shows them, and paces the bots. It is handed the time."""

import math
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from trio_game.rules import Game, Move, NoSwap, Reveal, Swap, TrioError, View
from trio_game.tables import outcome
from trio_game.tables.clock import TurnClock
from trio_game.tables.effects import Abandoned, Cued, Dealt, Effects, Moved, SaveTable, Told
from trio_game.tables.errors import Refused
from trio_game.tables.options import Options, Terms
from trio_game.tables.play import Answer, Occasion, Play, is_shown
from trio_game.tables.presence import Presence
from trio_game.tables.screens import cues, mark_stand_ins
from trio_game.tables.seating import STAND_IN, Seating
from trio_game.tables.shapes import Phase
from trio_game.tables.show import Show

# In a game that counts, whoever is losing must not be able to hold the others up for good.
_RATED_TURN_SECONDS = 60
_LONGEST_SHOW_SECONDS = 150


class Question(NamedTuple):
    """A move that the table wants from a bot."""

    prompt: str
    level: str
    seed: int
    view: View


class Table:
    def __init__(self, id: str, seating: Seating, options: Options, presence: Presence) -> None:
        self.id = id
        self.code: str | None = None
        self.seating = seating
        self.options = options
        self.terms = Terms()
        self.presence = presence
        self.paused = False
        # When it was last made a rated one. This is not stored.
        self.made_rated = -math.inf
        # The deals so far, and the finished games that count in the score.
        self.games = self.scored = 0
        # In Unix seconds, when it was opened or last dealt. Whoever stores it sets this.
        self.began: float | None = None
        self.play: Play | None = None

    @property
    def phase(self) -> Phase:
        return "lobby" if not self.play else "over" if self.play.finished else "playing"

    @property
    def host(self) -> str | None:
        """The host, or while they are gone, the next person who is not."""
        seating, gone = self.seating, self.presence.gone
        if not self.terms.hosted:
            return None
        if seating.host not in gone:
            return seating.host
        return next((p for p in seating.people if p not in gone), seating.host)

    @property
    def players(self) -> set[str | None]:
        """Those who are seated, and any who have left a game that counts."""
        leavers = self.play.leavers.values() if self.play else ()
        return {*self.seating.people, *(seat.player for seat in leavers)}

    @property
    def occasion(self) -> Occasion | None:
        """Of the game under way."""
        return self.play.occasion if self.play and not self.play.finished else None

    @property
    def turn_seconds(self) -> int:
        rated = self.occasion == Occasion("rated") and not self.seating.alone
        return self.options.turn_seconds or (_RATED_TURN_SECONDS if rated else 0)

    @property
    def awake(self) -> bool:
        """Whether time passes. It does not with nobody here, or the only device looking away."""
        people, presence = self.seating.people, self.presence
        if len(people) == 1:
            return presence.sockets[people[0]] > presence.looking_away[people[0]]
        return any(map(presence.here, people))

    def connect(self, player: str | None, now: float) -> None:
        """A page has opened. `None` is one that only watches."""
        asleep = not self.awake
        self.presence.connect(player, now)
        self._follow_presence(asleep, now)

    def look(self, player: str | None, now: float, *, away: bool) -> None:
        """One of the player's pages has been covered, or is in view again."""
        asleep = not self.awake
        self.presence.looking_away += Counter({player: 1 if away else -1})
        self._follow_presence(asleep, now)

    def _follow_presence(self, was_asleep: bool, now: float) -> None:
        if was_asleep and self.awake:
            self.presence.wake(now)
            self.go_on_after_break(now)
        self.keep_time(now)

    def disconnect(self, player: str | None, now: float) -> None:
        self.presence.disconnect(player, now, seated=bool(self.seating.seats_of(player)))
        show = self.play and self.play.show
        if show and player in show.seen and not self.presence.here(player):
            assert player is not None
            if show.seen[player] + self.options.show_seconds > now:
                del show.seen[player]
        self.keep_time(now)

    def go_on_after_break(self, now: float) -> None:
        """A show gets its full time again, and a turn only what it had left."""
        if play := self.play:
            play.beat = now
            if play.show:
                play.show.restart(now)
        self.keep_time(now)

    def keep_time(self, now: float) -> None:
        """Start or stop the turn's clock. Call it after any change to what that depends on."""
        if play := self.play:
            timed = bool(self.turn_seconds or self.presence.lagging)
            play.clock = play.clock.switched(now, running=timed and self.awake and not self.paused)

    def deal(
        self,
        game: Game,
        now: float,
        *,
        practice: bool = False,
        seed: int | None = None,
        occasion: Occasion | None = None,
    ) -> Effects:
        """Start this game, from wherever it stands. A `seed` makes the bots repeat themselves."""
        self.games += 1
        self.play = play = Play(game, self.games, practice=practice, occasion=occasion)
        play.sealed = occasion is not None and occasion.kind == "night"
        if seed is not None:
            play.seed, play.repeatable = seed, occasion is None
        play.helped = [at for at, seat in enumerate(self.seating.seats) if seat.aid != "none"]
        self.paused = False
        self.seating.first = (game.first + 1) % game.rules.players
        return [Dealt(play.id, game.record()), SaveTable(), *self._go_on(play, now)]

    def driver(self, seat: int) -> str | None:
        """The level of the bot that moves for this seat now, or `None` where its person does."""
        sitting = self.seating.seats[seat]
        if sitting.player in self.presence.gone or (self.play and self.play.timed_out):
            return sitting.level or STAND_IN
        return sitting.level

    def prompts(self) -> dict[int, str]:
        """The seats that may move now."""
        play = self.play
        return play.prompts if play and not play.show and not self.paused else {}

    def move(self, player: str, prompt: str, text: str, now: float) -> Effects:
        play = self.playing()
        mine = self.seating.seats_of(player)
        if not mine:
            raise Refused("not_seated")
        seat = next((s for s, name in play.prompts.items() if name == prompt), None)
        # Another seat's swap prompt gets one answer, open or not: it must not tell who has offered.
        if seat is not None and seat not in mine and not play.game.asked:
            raise Refused("not_your_move")
        if seat is None or seat not in mine or self.driver(seat):
            raise Refused("stale")
        if self.paused or play.show:
            raise Refused("paused" if self.paused else "on_show")
        try:
            move = Move.parse(text)
            if move.kind in ("offer", "keep") and move.target != seat:
                raise Refused("not_your_move")
            return self._play(play, move, now)
        except Refused:
            raise
        except TrioError as error:
            raise Refused("illegal_move", reason=error.code) from None

    def playing(self) -> Play:
        if not self.play or self.play.finished:
            raise Refused("no_game")
        return self.play

    def questions(self) -> list[Question]:
        """What bots should think about now. Hand each result to `answer`."""
        play = self.play
        if not play:
            return []
        return [
            Question(prompt, level, play.seed, play.game.view(seat))
            for seat, prompt in play.prompts.items()
            if (level := self.driver(seat)) and prompt not in play.answers and self.awake
        ]

    def answer(self, prompt: str, answer: Answer) -> None:
        if self.play and prompt in self.play.prompts.values():
            self.play.answers[prompt] = answer

    def due(self) -> float:
        """When `tick` next has something to do."""
        if not self.awake:
            return math.inf
        due = self.presence.gone_at(self.seating.people)
        play = self.play
        if not play or play.finished or self.paused:
            return due
        if play.show:
            show, usual = play.show, self.options.show_seconds
            ends = self._show_ends(play, show)
            late = show.began + usual if not show.late and show.held_by(ends, usual) else math.inf
            return min(due, late, max(ends.values()))
        if play.answers and self._bot_move(play):
            due = min(due, play.beat + self.options.beat)
        return min(due, self.turn_ends())

    def tick(self, now: float) -> Effects:
        """Do all that has fallen due. It goes by the state alone, so no stale timer can fire."""
        effects: Effects = []
        while self.due() <= now:
            play = self.play
            if self.presence.gone_at(self.seating.people) <= now:
                self.presence.give_up(self.seating.people, now)
                effects += self.settle_proposal(now)
            elif play and play.show:
                if max(self._show_ends(play, play.show).values()) <= now:
                    effects += self._end_show(play, play.show, now)
                else:
                    play.show.late = True
            elif play and self.turn_ends() <= now:
                play.timed_out = True
            elif play and (found := self._bot_move(play)):
                seat, answer = found
                effects += self._note_mover(play, seat, answer)
                effects += self._play(play, answer.move, now)
        return effects

    def _note_mover(self, play: Play, seat: int, answer: Answer) -> Effects:
        """Keep track of the reveals that a seat's own person or bot did not make."""
        person = self.seating.seats[seat].player or seat in play.leavers
        effects = self.note_help(seat) if person else []
        # To mark a seat in a swap round would tell that it has answered.
        if play.game.asked:
            return effects
        play.failing.discard(seat)
        if not person:
            if not answer.stood_in:
                return []
            play.failing.add(seat)
        play.stood_in[seat].append(play.moves)
        return [SaveTable()]

    def note_help(self, seat: int) -> Effects:
        if not self.play or self.play.finished or seat in self.play.helped:
            return []
        self.play.helped.append(seat)
        return [SaveTable()]

    def turn_ends(self) -> float:
        """When a bot takes this turn over: by the timer, or from a page that has hung."""
        play, seconds, lagging = self.play, self.turn_seconds, self.presence.lagging
        if not (play and (seconds or lagging) and self.prompts() and self.awake):
            return math.inf
        people = [self.seating.seats[at].player for at in play.owing() if not self.driver(at)]
        if not people or not (seconds or lagging.intersection(people)):
            return math.inf
        return play.clock.reaches(seconds or self.presence.grace)

    def waiting_for(self) -> list[str]:
        """The players who are holding play up, other than by thinking about their move."""
        play, presence = self.play, self.presence
        if not play or play.finished:
            return []
        people = [p for p in self.seating.people if p not in presence.gone]
        if show := play.show:
            if not show.late or self.seating.alone:
                return [p for p in people if p not in show.seen and not presence.here(p)]
            holding = show.held_by(self._show_ends(play, show), self.options.show_seconds)
            return [player for player in people if player in holding]
        owing = {self.seating.seats[at].player for at in play.owing()}
        return [player for player in people if player in owing and not presence.here(player)]

    def undecided(self) -> list[str]:
        """The players whose word a proposal still needs."""
        proposal, gone = self.play and self.play.proposal, self.presence.gone
        if not proposal:
            return []
        return [p for p in self.seating.people if p not in proposal.agreed and p not in gone]

    def settle_proposal(self, now: float) -> Effects:
        play = self.play
        if not play or not play.proposal:
            return []
        if not self.seating.seats_of(play.proposal.agreed[0]):
            return self.drop_proposal(now)
        if self.undecided():
            return []
        to, first = play.proposal.to, play.game.first
        effects: Effects = [*self.clear(), Told(to, {})]
        if to == "redeal":
            return effects + self.deal(Game.deal(play.game.rules, first=first), now)
        self.seating.first = first
        self.seating.open_vacated()
        return effects

    def drop_proposal(self, now: float) -> Effects:
        play = self.playing()
        proposal, play.proposal = play.proposal, None
        if proposal and not proposal.was_paused:
            self.paused = False
            self.go_on_after_break(now)
        return [SaveTable()] if proposal else []

    def _bot_move(self, play: Play) -> tuple[int, Answer] | None:
        prompts = play.prompts
        for seat, prompt in prompts.items():
            # A bot lets its partner choose first, or its "keep" would snatch their swap screen
            # away. To wait for rivals too fixes the order, but would tell a spectator of an offer.
            first = prompts if play.repeatable else play.game.rules.side(seat)
            if prompt in play.answers and all(self.driver(s) for s in first if s in prompts):
                return seat, play.answers[prompt]
        return None

    def _play(self, play: Play, move: Move, now: float) -> Effects:
        events = play.make(move)
        effects: Effects = [Moved(play.id, play.moves, str(move))]
        if not events:
            return effects
        # A win is cued when the last show ends.
        told = [cue for cue in cues(events, play.step) if cue["type"] != "win"]
        if isinstance(asked := events[0], Reveal):
            mark_stand_ins(told[:1], play.moves, play.stood_in[asked.seat][-1:])
        effects += map(Cued, told)
        play.answers.clear()
        play.beat = now
        if is_shown(events[-1]):
            if self.options.has_shows:
                play.show = Show(now)
            else:
                effects += self._go_on(play, now)
        return effects

    def _show_ends(self, play: Play, show: Show) -> dict[str, float]:
        """When each person will have had the show for long enough."""
        alone, noted = self.seating.alone, set()
        if play.game.rules.teams and isinstance(play.game.view(None).events[-1], Swap | NoSwap):
            # Waiting on a note about an offer that came to nothing would tell rivals of the offer.
            notes = [(seat.player, play.note(at)) for at, seat in enumerate(self.seating.seats)]
            noted = {player for player, note in notes if note and (alone or "gave" in note)}
        last = show.began + _LONGEST_SHOW_SECONDS if play.occasion and not alone else math.inf
        return {
            p: min(
                last,
                show.ends_for(p, self.presence, self.options, alone=alone, has_note=p in noted),
            )
            for p in self.seating.people
        }

    def _end_show(self, play: Play, show: Show, now: float) -> Effects:
        if not self.seating.alone:
            self.presence.lagging.update(p for p in self.seating.people if p not in show.seen)
        play.show = None
        return [SaveTable(), *self._go_on(play, now)]

    def _go_on(self, play: Play, now: float) -> Effects:
        """Open the next turn or swap round, or close the game."""
        play.beat, play.clock, play.timed_out = now, TurnClock(), False
        self.keep_time(now)
        if not play.game.over:
            return []
        game, seats = play.game, self.seating.seats
        (win,) = cues(game.view(None).events[-1:], play.step)
        if not play.practice:
            self.scored += 1
            for at in game.winners:
                seats[at].wins += not outcome.forfeited(play, at, seats[at])
        self.paused = False
        play.finished, play.cast = True, [replace(seat) for seat in seats]
        self.seating.open_vacated()
        self.presence.turned_away.clear()
        stored = [] if play.sealed else [outcome.finished(play)]
        return [*stored, *outcome.counted(self.id, play, play.cast), SaveTable(), Cued(win)]

    def wind_up(self, now: float) -> Effects:
        """Close a game that is decided, though its last trio is still on show."""
        play = self.play
        return self._end_show(play, play.show, now) if play and play.show and play.game.over else []

    def unseal(self) -> Effects:
        if not (self.play and self.play.finished and self.play.sealed):
            return []
        self.play.sealed = False
        return [outcome.finished(self.play), SaveTable()]

    def clear(self) -> Effects:
        """Put the cards away, finished or not."""
        play, self.play, self.paused = self.play, None, False
        if not play or (play.finished and not play.sealed):
            return [SaveTable()]
        counted = [] if play.finished else outcome.counted(self.id, play, self.seating.seats)
        return [Abandoned(play.id), *counted, SaveTable()]
