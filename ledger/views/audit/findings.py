"""A game's audit, as a referee reads it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ledger.audit.findings import Finding
from ledger.audit.inquiry import inquire
from ledger.audit.search import Audit
from ledger.core.figures import signed
from ledger.core.language import Message, Wording, _, joined, ngettext
from ledger.core.refusal import Fix
from ledger.game.commands import SetCountAside
from ledger.game.counts import agrees_as_it_stands, expected, sticks, trays
from ledger.game.debts import open_gap
from ledger.game.replay import Game
from ledger.game.state import STICK, Step
from ledger.views.audit.causes import cause_json, causes
from ledger.views.blocks import Block, Offer, Table, Text, quiet, warning
from ledger.views.game.overview import game_heading


def report(game_number: int, game: Game, audit: Audit, asking: bool = True) -> Iterator[Block]:
    """Show a game's audit. Without `asking`, the question for the table is left to the caller."""
    yield game_heading(game_number, game)
    if audit.count:
        yield from count_report(game_number, audit, asking)
    for index, finding in enumerate(audit.findings):
        later = [fix for other in audit.findings[index + 1 :] for fix in other.fixes]
        fixes = tuple(fix for fix in finding.fixes if fix not in later)
        yield from finding_report(game_number, replace(finding, fixes=fixes))
    if audit.open:
        return
    if game.result and game.result_stands:
        yield Text(_("The scores are out by {gap}, and were ruled to stand.", gap=signed(game.result.gap)))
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


def finding_report(game_number: int, finding: Finding) -> Iterator[Block]:
    yield warning(finding.text)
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
    if audit.causes:
        yield from causes(game_number, audit, asking)
    else:
        yield Text(_("No mistake or slip, and no pair of them, gives this gap. Count again."))
    yield Offer([Fix(_("To let the ledger stand as it is"), SetCountAside()).in_game(game_number)])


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
        "question": {"key": question.key, "text": question.text} if question else None,
        "findings": [_finding_json(game, finding) for finding in audit.findings],
    }


def _finding_json(game: Game, finding: Finding) -> dict[str, Any]:
    if finding.kind == "unbalanced":
        return {"kind": finding.kind, "hand": None, "text": finding.text, "gap": open_gap(game)}
    return {"kind": finding.kind, "hand": finding.hand or None, "text": finding.text}
