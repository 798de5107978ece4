"""How fast a table plays, and on what terms."""

from dataclasses import dataclass

from trio_game.tables.shapes import Pace

BEATS = {"slow": 2.0, "normal": 1.0, "fast": 0.5}


@dataclass(frozen=True, slots=True)
class Options:
    pace: Pace = "normal"
    show_ms: int | None = None
    turn_seconds: int = 0
    confirm: bool = False

    def __post_init__(self) -> None:
        if self.pace not in BEATS or self.show_seconds < 0 or self.turn_seconds < 0:
            raise ValueError("not a table's options")

    @property
    def beat(self) -> float:
        """Seconds between a bot's reveals."""
        return BEATS[self.pace]

    @property
    def show_seconds(self) -> float:
        return 2.5 * self.beat if self.show_ms is None else self.show_ms / 1000

    @property
    def has_shows(self) -> bool:
        return self.confirm or self.show_ms != 0


@dataclass(frozen=True, slots=True)
class Terms:
    """As in `shapes.Table`."""

    hosted: bool = True
    listed: bool = False
    rated: bool = False
    chat: bool = True
