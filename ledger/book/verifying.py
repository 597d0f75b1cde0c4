"""Holds a ledger against itself, and makes checked copies."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from msgspec import Struct

from ledger.book.book import Book, refusing_trouble
from ledger.book.peeking import CLUB
from ledger.book.queries import Ledger
from ledger.figures import decimal
from ledger.formats.files import replacing
from ledger.game.events import GameEvent, Seal, Start, Summary, Voided
from ledger.game.replay import replayed
from ledger.refusal import Refusal
from ledger.words import fold, quoted

SHORTEST_HEAD = 12  # hex digits
_PART, _SHARED_FROM, _MOST_CORES = 500, 4, 4  # games in a part; parts before cores share them; cores


class Verdict(Struct, frozen=True):
    """`anchor` is the event whose hash was asked about."""

    events: int
    games: int
    head: str
    faults: list[str]
    anchor: int = 0


def verify(book: Book, head: str | None = None) -> Verdict:
    if head is not None and not re.fullmatch(f"[0-9a-f]{{{SHORTEST_HEAD},64}}", fold(head)):
        raise Refusal(f"{quoted(head)} is not a head hash.", f"Give at least its first {SHORTEST_HEAD} characters.")
    with book.reading() as ledger, ExitStack() as stack:
        log = ledger.log
        numbers = log.stream_numbers(CLUB)
        parts = [numbers[first : first + _PART] for first in range(0, len(numbers), _PART)]
        if len(parts) > _SHARED_FROM and not log.salvaged:
            cores = stack.enter_context(ProcessPoolExecutor(min(os.cpu_count() or 1, _MOST_CORES)))
            checked = cores.map(partial(_check_apart, book.path, log.head), parts)
        else:
            checked = (_check_games(ledger, part) for part in parts)
        faults = [f"The file: {fault}." for fault in log.faults()]
        read = len(ledger.club_history())
        for events, found, damage in checked:
            read, faults, ledger.damage = read + events, faults + found, ledger.damage + damage
        faults += _chain_faults(ledger, read)
        anchor = log.find_hash(fold(head)) if head else 0
        if head and not anchor:
            faults.append(f"No event has the hash {fold(head)}: the ledger was cut short or rewritten, or is another.")
        verdict = Verdict(read, len(numbers), log.head_hash(), faults, anchor)
        ledger.forgive()  # which is reported in full, so need not be refused as well
    return verdict


def backup(book: Book, target: Path) -> Verdict:
    """The copy takes its name only once it has verified."""
    with book.reading(), replacing(target) as scratch, refusing_trouble():
        book.store.copy(scratch)
        verdict = verify(Book(scratch, book.author))
        if verdict.faults:
            way_out = "Keep your older backups. `tenbou verify` lists the damage, and `export` saves what is left."
            raise Refusal(f"No backup was made, as the ledger does not verify. {verdict.faults[0]}", way_out)
    return verdict


def _check_games(ledger: Ledger, numbers: list[int]) -> tuple[int, list[str], list[str]]:
    """How many events these games have, what is wrong with the games, and what is wrong with the events."""
    own = Ledger(ledger.log, ledger.stamp)
    read, faults = 0, []
    for number, events in own.streams(numbers):
        read += len(events)
        faults += [f"Game {number}: {fault}" for fault in _game_faults(events)]
    return read, faults, own.damage


def _check_apart(path: Path, head: int, numbers: list[int]) -> tuple[int, list[str], list[str]]:
    """In another process, on the ledger as far as `head`."""
    with _book(path).reading() as ledger:
        ledger.log.head = head
        checked = _check_games(ledger, numbers)
        ledger.forgive()
    return checked


@cache
def _book(path: Path) -> Book:
    return Book(path, "")


def _game_faults(events: list[GameEvent]) -> Iterator[str]:
    try:
        summary = replayed(events).summary
    except Refusal as refusal:
        yield f"it cannot be replayed. {refusal.cause}"
        return
    stored = next(event for event in reversed(events) if isinstance(event, Summary | Start))
    stored = stored.summary if isinstance(stored, Start) else stored
    if stored != summary:
        yield f"it is stored as {_described(stored)}, but its entries make it {_described(summary)}."


def _described(summary: Summary) -> str:
    if not isinstance(summary, Seal):
        return f"{'void' if isinstance(summary, Voided) else 'open'} ({summary.date}, {', '.join(summary.players)})"
    results = zip(summary.players, summary.result.points, strict=False)
    return f"finished ({summary.date}, {', '.join(f'{player} {decimal(points)}' for player, points in results)})"


def _chain_faults(ledger: Ledger, read: int) -> Iterator[str]:
    log = ledger.log
    yield from (f"{damage}." for damage in ledger.damage)
    if log.salvaged:
        yield f"The file is broken or cut short, and can be read only as far as event {log.last_seq()}."
    elif (count := log.count()) != log.head:
        yield f"Events are missing: the last is number {log.head}, but there are {count}."
    elif read != count and not ledger.damage:
        yield f"{count - read} of the events belong to no game."
