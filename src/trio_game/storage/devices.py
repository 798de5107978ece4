"""A player's devices, recovery keys and scores, as in `DeviceStore`."""

from collections.abc import Callable

import sqlalchemy as sa

from trio_game.service.devices import Known, Visitor
from trio_game.service.replies.play import Device, Scores
from trio_game.storage.schema import devices, recovery_keys, scores

_DEVICE = sa.select(devices.c.player, devices.c.seen).where(devices.c.id == sa.bindparam("id"))
_UNDESCRIBED = {"browser": None, "system": None, "added": None, "seen": 0}


def device(db: sa.Connection, id: str) -> Known | None:
    row = db.execute(_DEVICE, {"id": id}).first()
    return Known(*row) if row else None


def devices_of(db: sa.Connection, player: str) -> list[Device]:
    rows = db.execute(sa.select(devices).filter_by(player=player).order_by(devices.c.seen.desc()))
    return [
        Device(id=row.id, browser=row.browser, system=row.system, added=row.added, seen=row.seen)
        for row in rows
    ]


def see_device(db: sa.Connection, visitor: Visitor, now: float) -> None:
    id, browser, system = visitor
    seen = {"browser": browser, "system": system, "seen": now}
    if not (known := device(db, id)):
        db.execute(devices.insert(), {"id": id, "player": id, **seen})
    elif known.player:
        db.execute(devices.update().filter_by(id=id).values(seen))


def move_device(db: sa.Connection, id: str, player: str) -> None:
    db.execute(devices.update().filter_by(id=id).values(player=player, added=devices.c.seen))


def sign_out(db: sa.Connection, ids: list[str]) -> None:
    db.execute(devices.update().where(devices.c.id.in_(ids)).values(player=None, **_UNDESCRIBED))


def erase_access(db: sa.Connection, player: str, keeping: str) -> None:
    db.execute(recovery_keys.delete().filter_by(player=player))
    sign_out(db, [each["id"] for each in devices_of(db, player) if each["id"] != keeping])
    db.execute(devices.delete().filter_by(id=player, player=player))
    db.execute(devices.update().filter_by(id=keeping).values(_UNDESCRIBED))


def key_made(db: sa.Connection, player: str) -> float | None:
    newest = sa.select(sa.func.max(recovery_keys.c.made)).where(recovery_keys.c.player == player)
    made: float | None = db.scalar(newest)
    return made


def key_owner(db: sa.Connection, hash: str) -> str | None:
    owner: str | None = db.scalar(sa.select(recovery_keys.c.player).filter_by(hash=hash))
    return owner


def replace_key(db: sa.Connection, player: str, hash: str, now: float) -> None:
    db.execute(recovery_keys.delete().filter_by(player=player))
    db.execute(recovery_keys.insert(), {"hash": hash, "player": player, "made": now})


def scores_of(db: sa.Connection, player: str) -> Scores | None:
    found: Scores | None = db.scalar(sa.select(scores.c.scores).filter_by(player=player))
    return found


def change_scores(
    db: sa.Connection, player: str, change: Callable[[Scores | None], Scores]
) -> Scores:
    changed = change(scores_of(db, player))
    db.execute(scores.delete().filter_by(player=player))
    db.execute(scores.insert(), {"player": player, "scores": changed})
    return changed
