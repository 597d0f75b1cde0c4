"""What a merge found, and the conflicts that stop one."""

from collections.abc import Iterator, Sequence

from ledger.club.events import ClubRules, History
from ledger.core.language import Message, _
from ledger.files.imported import Imported
from ledger.files.merge.conflicts import SIDES, Conflict, other
from ledger.money.events import TermsChange
from ledger.views.blocks import Block, Text, item

SIDE_NAMES = {"mine": _("mine"), "theirs": _("theirs")}
_MOST_SHOWN = 40


def merge_notes(report: Imported) -> Iterator[Block]:
    for kept, void in report.twins[:_MOST_SHOWN]:
        yield item(
            _(
                "Game {kept} was entered on both sides, and counts once: game {void} is its void copy.",
                kept=kept,
                void=void,
            )
        )
    for event in report.in_both[:_MOST_SHOWN]:
        yield item(_("Entered on both sides, and counted once: {entry}.", entry=event.describe(History([]))))
    if more := len(report.twins[_MOST_SHOWN:]) + len(report.in_both[_MOST_SHOWN:]):
        yield item(_("{count} more were entered on both sides, and count once.", count=more))
    for setting in report.settings:
        if isinstance(setting, ClubRules) or (isinstance(setting, TermsChange) and not setting.date):
            yield item(_("From the file: {entry}.", entry=setting.describe(History([]))))
    for conflict, side in report.chosen:
        kept_told, lost = conflict.told[side], conflict.told[other(side)]
        yield item(_("{subject}: {kept}, and not {lost}.", subject=conflict.subject, kept=kept_told, lost=lost))


def conflict(one: Conflict) -> Iterator[Block]:
    yield Text(_("{subject}:", subject=one.subject))
    for side in SIDES:
        yield item(_("{side}: {version}", side=SIDE_NAMES[side], version=one.told[side]))
    if "both" in one.possible:
        yield item(_("both: they are not the same, and each counts"))
    if len(one.possible) < len(SIDES):
        yield Text(_limit(one))
        if one.advice:
            yield Text(one.advice)


def conflicts(every: Sequence[Conflict]) -> Iterator[Block]:
    for one in every[:_MOST_SHOWN]:
        yield from conflict(one)
    if len(every) > _MOST_SHOWN:
        yield Text(_("And {count} more.", count=len(every) - _MOST_SHOWN))


def _limit(one: Conflict) -> Message:
    if one.possible:
        return _("Choosing can settle this only one way: {side}.", side=SIDE_NAMES[one.possible[0]])
    return _("Choosing a side cannot settle this.")
