"""The shapes of what clients send. What a key means when it is left out is the service's to say."""

from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    create_model,
)
from pydantic_core import PydanticCustomError

from trio_game.rules.setups import HOUSE_RULES
from trio_game.service.club.nights import MOST_PEOPLE, MOST_ROUNDS
from trio_game.tables.errors import Refused
from trio_game.tables.shapes import AidLevel, Ending, Pace

Seat = Annotated[int, Field(ge=0, le=5)]
Number = Annotated[int, Field(ge=-(2**53), le=2**53)]
Word = Annotated[str, Field(max_length=40)]


def shape(**keys: Any) -> Any:
    return create_model("object", __config__=ConfigDict(strict=True, extra="forbid"), **keys)


def optional(kind: Any) -> tuple[Any, None]:
    return kind, None


def command(*types: str, **keys: Any) -> Any:
    return shape(type=Literal[types], id=optional(Number | None), **keys)


def one_of(*commands: Any) -> Any:
    return reduce(or_, commands)


def by_type(union: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[union, Field(discriminator="type")])


def _turn_seconds(seconds: int) -> int:
    if seconds and not 5 <= seconds <= 600:
        raise PydanticCustomError("range", "Input should be from 5 to 600, or 0 for no timer")
    return seconds


_HOUSE = dict.fromkeys(HOUSE_RULES, optional(Number | None))
_RULES = shape(mode=Word, players=Number, teams=optional(bool), **_HOUSE)
_OPTIONS = {
    "pace": optional(Pace),
    "show_ms": optional(Annotated[int, Field(ge=0, le=20_000)] | None),
    "turn_seconds": optional(Annotated[int, AfterValidator(_turn_seconds)]),
    "confirm": optional(bool),
}
_TERMS = {"listed": optional(bool), "rated": optional(bool), "chat": optional(bool)}
_SEAT: Any = shape(
    kind=Literal["person", "bot", "open"],
    name=optional(str | None),
    level=optional(Word),
    aid=optional(AidLevel),
)
NEW_TABLE = TypeAdapter(
    shape(
        rules=_RULES,
        seats=list[_SEAT],
        first=optional(Seat | None),
        options=optional(shape(**_OPTIONS)),
        start=optional(bool),
        **_TERMS,
    )
)
JOIN = TypeAdapter(shape(code=Word))
NOTHING = TypeAdapter(shape())
LINK = TypeAdapter(shape(code=Word, merge=optional(bool)))
RESTORE = TypeAdapter(shape(key=Annotated[str, Field(max_length=200)], merge=optional(bool)))
TAPS = TypeAdapter(shape(moves=(list[Word], Field([], max_length=20)), give_up=optional(bool)))
NEW_NIGHT = TypeAdapter(
    shape(
        title=str,
        rules=_RULES,
        rounds=Annotated[int, Field(ge=1, le=MOST_ROUNDS)],
        level=optional(Word),
        options=optional(shape(**_OPTIONS)),
    )
)
NEW_RESULT = TypeAdapter(shape(rules=_RULES, names=list[str], winner=Seat))
CONFIRM = TypeAdapter(shape(seat=Seat))
LISTED = TypeAdapter(shape(listed=bool, name=optional(str)))

_PING = command("ping", hidden=optional(bool))
_EMOTE = Literal["clap", "laugh", "wow", "think", "oops", "heart"]
Message = one_of(
    _PING,
    command("sync", "lobby", "pause", "resume", "decline"),
    command("remove", "dismiss", "advice", seat=Seat),
    command("move", prompt=Word, move=Word),
    command("look", away=bool),
    command("seen", show=Number),
    command("go_on", show=optional(Number | None), step=optional(Number | None)),
    command("react", emote=_EMOTE, seat=optional(Seat | None)),
    command("sit", name=str, seat=optional(Seat | None)),
    command("rename", seat=Seat, name=str),
    command("ask", name=str | None),
    command("admit", name=str, seat=optional(Seat | None), all=optional(bool)),
    command("turn_away", name=str),
    command("propose", to=Ending),
    command("leave", "hand_over", seat=optional(Seat | None)),
    command("setup", rules=optional(_RULES | None), first=optional(Seat | None)),
    command("fill", seat=Seat, level=Word | None),
    command("exchange", seats=tuple[Seat, Seat]),
    command("lock", locked=bool),
    command("options", **_OPTIONS),
    command("terms", **_TERMS),
    command("chat", text=str, name=optional(str)),
    command("aid", seat=Seat, aid=AidLevel),
    command("start", level=optional(Word | None)),
)
ClubMessage = one_of(_PING, command("sync", "take_bots"), command("seek", name=str | None))
_COUNT = Annotated[int, Field(ge=0, le=2 * MOST_PEOPLE)]
NightMessage = one_of(
    _PING,
    command("sync", "leave", "finish"),
    command("join", name=str),
    command("remove", number=_COUNT),
    command("next_round", round=_COUNT),
    command("end_table", round=_COUNT, table=_COUNT),
)
MESSAGE, CLUB_MESSAGE, NIGHT_MESSAGE = map(by_type, (Message, ClubMessage, NightMessage))


class _WithId(BaseModel, strict=True):
    id: Number | None = None


def parse(wanted: TypeAdapter[Any], data: bytes) -> dict[str, Any]:
    """The keys that the client sent, once they are known to fit."""
    try:
        checked: BaseModel = wanted.validate_json(data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        where = ".".join(map(str, fault["loc"]))
        raise Refused("bad_message", detail=f"{where}: {fault['msg']}".lstrip(": ")[:200]) from None
    return checked.model_dump(exclude_unset=True)


def id_of(data: bytes) -> int | None:
    """The id of a message that is refused, if it has one."""
    try:
        return _WithId.model_validate_json(data).id
    except ValidationError:
        return None
