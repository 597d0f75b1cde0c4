"""The hash chain. An event's hash covers the hash before it and then its own columns, one to a line."""

from binascii import hexlify
from hashlib import sha256
from typing import Any

from msgspec import Struct
from sqlalchemy import LargeBinary, Select, String, cast, func
from sqlmodel import select

from db.schema import EVENTS

SIGNED = ("seq", "stream", "mark", "type", "at", "day", "author", "body")


class New(Struct, frozen=True, gc=False):
    """An event on its way in. No field holds a line break."""

    stream: int
    mark: str | None
    type: str
    at: str
    day: str
    author: str
    body: str


class Stored(Struct, frozen=True, gc=False):
    """An event as it was read: the very bytes that its hash should cover."""

    seq: int
    stream: int
    signed: bytes
    hash: bytes

    def body(self) -> bytes | None:
        """Nothing, if the event does not match its hash."""
        signed = self.signed
        return signed[signed.rfind(b"\n") + 1 :] if hexlify(sha256(signed).digest()) == self.hash else None

    @property
    def columns(self) -> dict[str, str]:
        return dict(zip(SIGNED, self.signed.decode().split("\n")[1:], strict=False))


def link(previous: str, seq: int, new: New) -> str:
    signed = (
        f"{previous}\n{seq}\n{new.stream}\n{new.mark or ''}\n{new.type}\n{new.at}\n{new.day}\n{new.author}\n{new.body}"
    )
    return sha256(signed.encode()).hexdigest()


def stored() -> Select[Any]:
    """Selects the fields of `Stored`. SQLite joins the columns, which is quicker than fetching each."""
    before = EVENTS.alias("before")
    previous = select(before.c.hash).where(before.c.seq == EVENTS.c.seq - 1).scalar_subquery()
    signed = func.printf("\n".join(["%s"] * 9), previous, *(EVENTS.c[column] for column in SIGNED), type_=String)
    return select(EVENTS.c.seq, EVENTS.c.stream, cast(signed, LargeBinary), cast(EVENTS.c.hash, LargeBinary))
