"""The shapes of what clients send. A key with a default may be left out."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from trio_game.tables.errors import Refused
from trio_game.tables.shapes import AidLevel, Pace

SeatNumber = Annotated[int, Field(ge=0, le=5)]
Number = Annotated[int, Field(ge=-(2**53), le=2**53)]
Word = Annotated[str, Field(max_length=40)]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class RulesShape(Shape):
    mode: Word
    players: Number
    teams: bool = False


class OptionsShape(Shape):
    pace: Pace = "normal"
    show_ms: Annotated[int, Field(ge=0, le=20_000)] | None = None
    turn_seconds: Literal[0] | Annotated[int, Field(ge=5, le=600)] = 0
    confirm: bool = False


class SeatShape(Shape):
    kind: Literal["person", "bot", "open"]
    name: str | None = None
    level: Word = "casual"
    aid: AidLevel = "none"


class NewTable(Shape):
    rules: RulesShape
    seats: list[SeatShape]
    first: SeatNumber | None = None
    options: OptionsShape = OptionsShape()
    start: bool = False


class Join(Shape):
    code: Word


class Taps(Shape):
    moves: list[Word] = Field([], max_length=20)
    give_up: bool = False


class Command(Shape):
    id: Number | None = None


class _AnyCommand(Command):
    model_config = ConfigDict(extra="ignore")


class Ping(Command):
    type: Literal["ping"]
    hidden: bool = False


class Bare(Command):
    type: Literal["sync", "lobby", "pause", "resume", "hand_over"]


class Sit(Command):
    type: Literal["sit"]
    name: str
    seat: SeatNumber | None = None


class Rename(Command):
    type: Literal["rename"]
    seat: SeatNumber
    name: str


class Leave(Command):
    type: Literal["leave"]
    seat: SeatNumber | None = None


class AboutSeat(Command):
    type: Literal["remove", "dismiss", "advice"]
    seat: SeatNumber


class Setup(Command):
    type: Literal["setup"]
    rules: RulesShape | None = None
    first: SeatNumber | None = None


class Fill(Command):
    type: Literal["fill"]
    seat: SeatNumber
    level: Word | None


class Exchange(Command):
    type: Literal["exchange"]
    seats: tuple[SeatNumber, SeatNumber]


class Lock(Command):
    type: Literal["lock"]
    locked: bool


class SetOptions(Command, OptionsShape):
    type: Literal["options"]


class SetAid(Command):
    type: Literal["aid"]
    seat: SeatNumber
    aid: AidLevel


class Start(Command):
    type: Literal["start"]
    level: Word | None = None


class PlayMove(Command):
    type: Literal["move"]
    prompt: Word
    move: Word


class Seen(Command):
    type: Literal["seen"]
    show: Number


class GoOn(Command):
    type: Literal["go_on"]
    show: Number | None = None


class React(Command):
    type: Literal["react"]
    emote: Literal["clap", "laugh", "wow", "think", "oops", "heart"]
    seat: SeatNumber | None = None


Arranging = Sit | Rename | Leave | Setup | Fill | Exchange | Lock | SetOptions | SetAid | Start
Message = Ping | Bare | AboutSeat | PlayMove | Seen | GoOn | React | Arranging

MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
NEW_TABLE, JOIN, TAPS = TypeAdapter(NewTable), TypeAdapter(Join), TypeAdapter(Taps)


def parse(shape: TypeAdapter[Any], data: bytes) -> dict[str, Any]:
    """The keys that the client sent, once they are known to fit."""
    try:
        checked: Shape = shape.validate_json(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        where = ".".join(map(str, fault["loc"]))
        raise Refused("bad_message", detail=f"{where}: {fault['msg']}".lstrip(": ")[:200]) from None
    return checked.model_dump(exclude_unset=True)


def id_of(data: bytes) -> int | None:
    """The id of a message that is refused, if it has one."""
    try:
        return _AnyCommand.model_validate_json(data).id
    except ValidationError:
        return None
