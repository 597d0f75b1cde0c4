"""JSON Lines: everything in a ledger, with its times and authors. A first and a last line frame the events."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import groupby
from pathlib import Path

from msgspec import DecodeError, Struct, json
from msgspec.structs import astuple, replace

from ledger.book.decoding import ANY_CLUB_EVENT
from ledger.book.upgrades import Terms1
from ledger.club.events import ClubEvent, ClubRules, Guest, Left, Naming, Season
from ledger.club.period import EARLIEST, LATEST
from ledger.core import words
from ledger.core.dates import is_day
from ledger.core.decision import Progress
from ledger.core.disk import MB, file_errors, too_large
from ledger.core.event import Stamp
from ledger.core.language import _
from ledger.core.players import players_in
from ledger.core.refusal import Refusal, said_of
from ledger.files.merge.history import reference
from ledger.game.draft import MOST_WITH_UNDOS, Draft
from ledger.game.events import (
    Bookkeeping,
    GameEvent,
    Merged,
    Read,
    Revise,
    Seal,
    Start,
    Substitute,
    Summary,
    Together,
    Undo,
)
from ledger.game.replay import replay, split_bookkeeping, stands_for, stored_summary
from ledger.game.starts import checked_id
from ledger.money.events import Charge, Paid, TermsChange
from ledger.scoring.settings import check_rules
from ledger.tournament.events import Setup, Timed, TournamentEvent

VERSION = 1
LARGEST = 2000 * MB
LONGEST_LINE = MB
_TIME = r".{10}T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z"
_EXPORT_AGAIN = _("Export it again.")

Stamped = tuple[Stamp, GameEvent | ClubEvent]


class Line(Struct, frozen=True, forbid_unknown_fields=True):
    """One event in an export. `game` is a game's id, or null for the club's own events."""

    game: str | None
    at: str
    day: str
    author: str
    event: GameEvent | ANY_CLUB_EVENT


class _FirstLine(Struct):
    tenbou: int


class _LastLine(Struct, forbid_unknown_fields=True):
    events: int


_LINE = json.Decoder(Line)


def is_export(path: Path) -> bool:
    """Return whether a file is an export. An export is read twice, so a pipe is never taken for one."""
    with file_errors(path), path.open("rb") if path.is_file() else BytesIO() as file:
        return bool(re.match(rb'\W*\{\s*"tenbou"\s*:', file.read(40)))


def export_lines(streams: Iterable[tuple[str | None, list[Stamped]]]) -> Iterator[bytes]:
    yield json.encode(_FirstLine(VERSION)) + b"\n"
    count = 0
    for game, events in streams:
        count += len(events)
        yield b"".join(json.encode(Line(game, s.at, s.day, s.author, event)) + b"\n" for s, event in events)
    yield json.encode(_LastLine(count)) + b"\n"


def read_export(path: Path, progress: Progress, check: bool) -> Iterator[tuple[str | None, list[Stamped]]]:
    """Yield the club's events and each game's, one game at a time. With `check`, each game is replayed first."""
    seen = set()
    for game, group in groupby(_lines(path, progress), key=lambda numbered: numbered[1].game):
        events: list[Stamped] = []
        first = 0
        for number, line in group:
            first = first or number
            if check:
                with said_of(f"{path}:{number}"):
                    _check_line(line, len(events))
            events.append((Stamp(line.at, line.day, line.author), line.event))
        with said_of(f"{path}:{first}"):
            if game and game in seen:
                raise Refusal(_("This game is in the file twice."), _EXPORT_AGAIN)
            if game and check:
                _check_game(game, [event for _stamp, event in events if isinstance(event, GameEvent)])
        seen.add(game)
        yield game, events


def _lines(path: Path, progress: Progress) -> Iterator[tuple[int, Line]]:
    with file_errors(path), path.open("rb") as file:
        if (size := path.stat().st_size) > LARGEST:
            raise too_large(LARGEST).at(str(path))
        count, last = -1, None
        for number, text in enumerate(iter(partial(file.readline, LONGEST_LINE), b""), 1):
            if not text.strip():
                continue
            try:
                if last:
                    cause = _("There is more after the export's last line.")
                    raise Refusal(cause, _("Import each export as its own file."))
                if count < 0:
                    if json.decode(text[text.find(b"{") :], type=_FirstLine).tenbou != VERSION:
                        raise Refusal(_("This export is from a newer Tenbou."), _("Upgrade Tenbou to import it."))
                elif re.match(rb'\s*\{\s*"events"', text):
                    last = json.decode(text, type=_LastLine)
                    continue
                else:
                    yield number, _LINE.decode(text)
            except (DecodeError, UnicodeDecodeError, RecursionError) as error:
                cause = _("This line is cut short, damaged or from a newer Tenbou ({error}).", error=str(error))
                raise Refusal(cause, _EXPORT_AGAIN).at(f"{path}:{number}") from None
            except Refusal as refusal:
                raise refusal.at(f"{path}:{number}") from None
            count += 1
            if not count % 1000:
                progress(file.tell(), size)
    if not last or last.events != count:
        raise Refusal(_("{path} is cut short or has lost lines.", path=path), _EXPORT_AGAIN)


def _check_line(line: Line, before: int) -> None:
    event = line.event
    days = [day for field in ("date", "day", "until", "on") if (day := getattr(event, field, None)) is not None]
    if isinstance(event, Season):
        days += [event.first, event.last]
    if isinstance(event, Timed):
        days.append(event.at[:10])
    if isinstance(event, Paid):
        days += [
            *event.evenings,
            *dict(event.shares),
            *(day for day in event.within or () if day not in (EARLIEST, LATEST)),
        ]
    if not re.fullmatch(_TIME, line.at) or not all(map(is_day, (line.at[:10], line.day, *days))) or line.at < "1971":
        raise Refusal(_("This event has no proper time or date."), _EXPORT_AGAIN)
    if isinstance(event, GameEvent) != bool(line.game) or (line.game and before > 4 * MOST_WITH_UNDOS):
        raise Refusal(_("This event does not belong where it is."), _EXPORT_AGAIN)
    _check_text((line.author, event))
    if isinstance(event, Start | Revise | ClubRules | Setup) and event.rules:
        check_rules(event.rules)
    if isinstance(event, Start | Revise) and event.players is not None:
        _check_names(event.players)
        if len(set(event.players)) < len(event.players):
            raise Refusal(_("A player is in two seats."), _EXPORT_AGAIN)
    if isinstance(event, TermsChange | Terms1 | Start | Revise) and sum(dict(event.chips or ()).values()) != 0:
        raise Refusal(_("These chips do not add up to 0."), _EXPORT_AGAIN)
    if isinstance(event, TournamentEvent | Guest | Left | Charge | Substitute):
        _check_names(players_in(event))
    if isinstance(event, Naming):
        _check_names(astuple(event)[1:])


def _check_names(names: Iterable[str]) -> None:
    """Refuse a name that could never be stored. The first release kept invisible marks, so those are allowed."""
    for name in names:
        words.name(name)
        if name != " ".join(name.split()):
            raise Refusal(_("{name} has stray spaces.", name=words.quoted(name)), _EXPORT_AGAIN)


def _check_text(value: object) -> None:
    if isinstance(value, str):
        words.note(value)
    elif isinstance(value, tuple | Struct):
        for part in value if isinstance(value, tuple) else astuple(value):
            _check_text(part)


def _check_game(game: str, events: list[GameEvent]) -> None:
    start = events[0]
    if not isinstance(start, Start) or checked_id(start.id) != game:
        raise Refusal(_("This game does not begin with its start."), _EXPORT_AGAIN)
    if any(isinstance(event, Merged) for event in events):
        agrees = _merged_result_agrees(events)
    else:
        agrees = _seals_agree(start, events)
    if not agrees:
        advice = _("Run `tenbou verify` where it was exported.")
        raise Refusal(_("This game's result is not what its hands give."), advice)


def _seals_agree(start: Start, events: list[GameEvent]) -> bool:
    """Enter the game afresh, and return whether that gives the file's seals."""
    draft = Draft.started(start)
    draft.game.readings.update(split_bookkeeping(events)[1])
    for event in events[1:]:
        if isinstance(event, Undo) and not 1 <= event.target <= len(draft.numbered):
            raise Refusal(_("This game undoes an entry that it does not have."), _EXPORT_AGAIN)
        if not isinstance(event, Bookkeeping):
            draft.add(event)
    stored = [event for event in events if not isinstance(event, Read | Together)]
    return _untallied(draft.fresh) == _untallied(stored) and stands_for(stored_summary(events), draft.game.summary)


def _untallied(events: Iterable[GameEvent]) -> list[GameEvent]:
    """Return the events as 0.2.0 wrote them: with no tally in a seal, and so no seal where only that has changed."""
    kept: list[GameEvent] = []
    last = None
    for event in events:
        if isinstance(event, Seal):
            event = replace(event, tally=None)
        if event != last:
            kept.append(event)
        if isinstance(event, Summary):
            last = event
    return kept


def _merged_result_agrees(events: list[GameEvent]) -> bool:
    """Replay a merged game. Two ledgers' entries stand side by side in it, so only its end has to be possible."""
    numbered, readings = split_bookkeeping(events)
    for number, event in enumerate(numbered[1:], 2):
        if isinstance(event, Start) or not 0 <= reference(event) < number:
            raise Refusal(_("This event does not belong where it is."), _EXPORT_AGAIN)
    return stands_for(stored_summary(events), replay(numbered, readings).summary)
