"""Scoresheets: one entry to a line, as at the shell."""

import re
from collections.abc import Iterator, Sequence

from ledger.entry.draft import Draft
from ledger.entry.grammar import Order, parse, split
from ledger.entry.spelling import line, spell
from ledger.entry.starts import Context, start_of
from ledger.entry.verbs import STARTS, VERBS
from ledger.formats.incoming import Batch, Incoming, Progress, check_size, heading
from ledger.game.events import Numbered, Start
from ledger.refusal import Refusal

_ENTRY = re.compile(rf"(?:^|\r)[^\S\r\n]*({'|'.join(VERBS)})(\s|$)", re.IGNORECASE | re.MULTILINE)


def looks_like_sheet(text: str) -> bool:
    return bool(_ENTRY.search(text))


def read_sheet(text: str, file: str, context: Context, progress: Progress) -> Batch:
    games: list[Incoming] = []
    draft = None
    lines = re.split(r"\r\n|\r|\n", text)
    check_size(sum(written.lstrip().lower().startswith(STARTS) for written in lines))
    for number, written in enumerate(lines, 1):
        try:
            if not (words := split(written)):
                continue
            order = parse(words)
            if order.verb in STARTS:
                draft = Draft.started(start_of(order, context))
                games.append(_incoming(f"{file}:{number}", order, draft))
                progress(number, len(lines))
            elif draft:
                draft.enter(order, context)
            else:
                raise Refusal("No game has been started yet.", "Put a `new` line above this one.")
        except Refusal as refusal:
            raise refusal.at(f"{file}:{number}") from None
    return Batch("a scoresheet", games)


def sheet_lines(events: Sequence[Numbered]) -> Iterator[str]:
    """A game as it was entered, corrections and all."""
    for number, event in enumerate(events, 1):
        yield line(spell(events, number) + (["--id", event.id] if isinstance(event, Start) else []))


def _incoming(place: str, order: Order, draft: Draft) -> Incoming:
    """It shares the draft's list of events, and so grows with it."""
    start, given = draft.game.start, order.options
    said = (start.date if "date" in given else None, start.rules if "rules" in given else given.get("set"))
    return Incoming(
        place, draft.fresh, heading(start.players, start.final, start.label, *said), "date" in given, "id" in given
    )
