"""A game's audit, as a referee reads it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ledger.audit.auditing import Audit, Case
from ledger.audit.findings import Finding
from ledger.audit.inquiry import inquire
from ledger.core.figures import decimal, signed
from ledger.core.language import Message, Wording, _, all_of, joined, ngettext
from ledger.core.refusal import Fix
from ledger.game.commands import SetCountAside
from ledger.game.counts import Stretch, agrees_as_it_stands, expected, sticks, trays
from ledger.game.debts import open_gap
from ledger.game.replay import Game
from ledger.game.state import STICK, Step
from ledger.views.audit.causes import cause_json, causes
from ledger.views.blocks import Block, Offer, Table, Text, quiet, warning
from ledger.views.game.overview import game_heading


def report(game_number: int, game: Game, audit: Audit, asking: bool = True) -> Iterator[Block]:
    """Show a game's audit. Without `asking`, the question for the table is left to the caller."""
    yield game_heading(game_number, game)
    if game.void:
        yield Text(_("The game is void, and counts nowhere."))
        return
    if audit.count:
        yield from count_report(game_number, audit, asking)
    for index, finding in enumerate(audit.findings):
        later = [fix for other in audit.findings[index + 1 :] for fix in other.fixes]
        fixes = tuple(fix for fix in finding.fixes if fix not in later)
        case = audit.case_of(finding)
        yield from finding_report(game_number, replace(finding, fixes=fixes), case, asking and case is audit.first_case)
    if audit.open:
        return
    if game.result and game.start.final and game.result_stands:
        gap = (
            signed(game.result.gap)
            if game.result.scores
            else decimal(sum(dict(game.start.final.figures).values()), "+")
        )
        yield Text(_("The scores are out by {gap}, and were ruled to stand.", gap=gap))
    if audit.count or game.result_stands:
        yield Text(_("Nothing is open."))
    else:
        yield Text(_("Nothing is open. To check the trays, enter a count."))


def tally(still_open: int, checked: int) -> Message:
    if not still_open:
        return ngettext(
            "{count} game was checked, and nothing is open.",
            "{count} games were checked, and nothing is open.",
            checked,
        )
    return ngettext(
        "Something is open in {open} of {count} game.",
        "Something is open in {open} of {count} games.",
        checked,
        open=still_open,
    )


def finding_report(
    game_number: int, finding: Finding, case: Case | None = None, asking: bool = False
) -> Iterator[Block]:
    yield warning(finding.text)
    if case and case.causes:
        yield from causes(game_number, case, asking)
    elif case:
        yield Text(_("No single slip gives it. Check the row and the rules, and amend it with what happened."))
    if finding.kind == "misfit":
        yield quiet(_("Amend hand {hand} with its true value, and with what changed hands.", hand=finding.hand))
    if finding.kind == "unbalanced":
        yield quiet(_("They count as given. Amend the result if the true scores are known."))
    if finding.fixes:
        yield Offer([fix.in_game(game_number) for fix in finding.fixes])


def count_report(game_number: int, audit: Audit, asking: bool = True) -> Iterator[Block]:
    assert audit.count
    played = audit.count.before.hand - 1
    when = _("after hand {hand}", hand=played) if played else _("before the first hand")
    if audit.agrees and agrees_as_it_stands(audit.count):
        yield Text(_("The count {when} agrees with the ledger.", when=when))
        return
    if audit.agrees:
        yield Text(_("The count {when} agrees with the ledger, with what was entered after it.", when=when))
        return
    yield gaps(audit.count)
    if audit.set_aside:
        yield Text(_("The count {when} was set aside by a ruling, and the ledger stands.", when=when))
        return
    sentences = [_("The count {when} does not agree with the ledger.", when=when)]
    if (surplus := _surplus(audit.count)) > 0:
        sentences.append(_("{points} points have come from nowhere.", points=surplus))
    elif surplus < 0:
        sentences.append(_("{points} points have gone missing.", points=-surplus))
    yield warning(joined(" ", sentences))
    for case in audit.cases:
        if not case.stretch:
            continue
        if case.stretch.gap != audit.gap:
            yield warning(_describe_stretch(case.stretch))
        if case.causes:
            yield Text(_("What would give exactly this gap, likeliest first:"))
            yield from causes(game_number, case, asking and case is audit.first_case)
        else:
            yield Text(_("No mistake or slip, and no pair of them, gives this gap. Count again."))
    yield Offer([Fix(_("To let the ledger stand as it is"), SetCountAside()).in_game(game_number)])


def first_case(audit: Audit) -> Iterator[Block]:
    """Show what the table is about to be asked about."""
    case = audit.first_case
    if not (case.stretch and audit.count):
        yield from (warning(found.text) for found in audit.findings if (found.kind, found.hand) == ("row", case.hand))
    elif case.stretch.gap == audit.gap:
        yield gaps(audit.count)
        if len(off := [name for name, held, due in _accounts(audit.count) if held != due]) == 1:
            yield warning(_("Only one count is off: {player}. Count it again, and look on the floor.", player=off[0]))
    else:
        yield warning(_describe_stretch(case.stretch))


def _describe_stretch(stretch: Stretch) -> Message:
    moved = zip(stretch.count.before.players, stretch.gap, strict=True)
    figures = {"gap": all_of(f"{player} {signed(off)}" for player, off in moved if off), "last": stretch.last}
    if stretch.first < stretch.last:
        return _("Hands {first} to {last} put the trays off by {gap}.", first=stretch.first, **figures)
    return _("Hand {last} puts the trays off by {gap}.", **figures)


def gaps(count: Step) -> Table:
    rows = [(name, str(held), str(due), signed(held - due)) for name, held, due in _accounts(count)]
    footer = [(_("In all"), "", "", signed(_surplus(count)))] if _surplus(count) else []
    return Table((_("Player"), _("Counted"), _("Ledger"), _("Gap")), "<>>>", rows, footer)


def _accounts(count: Step) -> list[tuple[Wording, int, int]]:
    """Return what was counted and what the ledger has, for each tray and for the table if that was counted."""
    scores, on_the_table = expected(count.before, count)
    accounts: list[tuple[Wording, int, int]] = list(zip(count.before.players, trays(count), scores, strict=True))
    if (counted := sticks(count)) is not None:
        accounts.append((_("On the table"), counted * STICK, on_the_table * STICK))
    return accounts


def _surplus(count: Step) -> int:
    return sum(held - due for _name, held, due in _accounts(count))


def audit_json(game_number: int, game: Game, audit: Audit) -> dict[str, Any]:
    question = inquire(audit.explanations, {}).question
    return {
        "game": game_number,
        "label": game.start.label or None,
        "players": game.players,
        "open": audit.open,
        "gap": audit.gap or None,
        "causes": [cause_json(cause) for cause in audit.causes],
        "stretches": [
            {"first": stretch.first, "last": stretch.last, "gap": stretch.gap}
            for case in audit.cases
            if (stretch := case.stretch)
        ],
        "question": {"key": question.key, "text": question.text} if question else None,
        "findings": [_finding_json(game, finding) for finding in audit.findings],
    }


def _finding_json(game: Game, finding: Finding) -> dict[str, Any]:
    if finding.kind == "unbalanced":
        return {"kind": finding.kind, "hand": None, "text": finding.text, "gap": open_gap(game)}
    return {"kind": finding.kind, "hand": finding.hand or None, "text": finding.text}
