"""What became of an imported file."""

from collections.abc import Iterator

from ledger.formats.imported import Imported
from ledger.views.blocks import Block, Text, item, warning
from ledger.words import counted, listing

_NAMES_SHOWN = 30


def imported(report: Imported, dry_run: bool) -> Iterator[Block]:
    added = report.added
    numbers = (
        ""
        if dry_run or not added
        else f" (game {added[0]})"
        if len(added) == 1
        else f" (games {added[0]} to {added[-1]})"
    )
    parts = [f"{counted(len(added), 'game')} {'to add' if dry_run else 'added'}{numbers}"]
    parts += [f"{len(report.grown)} continued"] * bool(report.grown)
    parts += [f"{report.present} here already"] * bool(report.present)
    parts += [f"{len(report.changed)} changed"] * bool(report.changed)
    parts += [f"{counted(report.club_events, 'club entry', 'club entries')}"] * bool(report.club_events)
    yield Text(f"{report.file}: {report.kind}; {', '.join(parts)}.")
    yield from map(item, report.notes)
    if names := report.newcomers:
        more = [f"{len(names) - _NAMES_SHOWN} more"] * (len(names) > _NAMES_SHOWN)
        yield item(f"New to the club: {listing(names[:_NAMES_SHOWN] + more)}.")
    yield from (
        warning(f"{name} is close to {listing(alike, 'or')}; see `members merge`.")
        for name, alike in report.lookalikes.items()
    )
    yield from map(warning, report.changed)
    if report.changed:
        yield Text("To take a change over, `amend` the game. If it is another game, import it alone with --again.")
