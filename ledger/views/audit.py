"""A game's audit, as a referee reads it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.audit.amendment import amendment
from ledger.audit.findings import Finding, ledger_scores
from ledger.audit.search import Audit
from ledger.commands.game import SetCountAside
from ledger.figures import signed
from ledger.game.replay import Game, Hand
from ledger.game.state import Step
from ledger.language import Message, _, joined, ngettext
from ledger.refusal import Fix
from ledger.views.blocks import Block, Offer, Table, Text, caption, quiet, warning
from ledger.views.game import game_heading


def report(game_number: int, game: Game, found: Audit) -> Iterator[Block]:
    yield game_heading(game_number, game)
    if found.count:
        yield from count_report(game_number, found)
    for index, finding in enumerate(found.findings):
        later = [fix for other in found.findings[index + 1 :] for fix in other.fixes]
        yield from finding_report(
            game_number, replace(finding, fixes=tuple(f for f in finding.fixes if f not in later))
        )
    if found.open:
        return
    if found.count:
        yield Text(_("Nothing is open."))
    else:
        yield Text(_("Nothing is open. To check the trays, enter a count."))


def finding_report(game_number: int, finding: Finding) -> Iterator[Block]:
    yield warning(finding.text)
    if finding.kind == "misfit":
        yield quiet(_("Amend hand {hand} with its true value, and with what changed hands.", hand=finding.hand))
    if finding.fixes:
        yield Offer([fix.in_game(game_number) for fix in finding.fixes])


def count_report(game_number: int, found: Audit) -> Iterator[Block]:
    assert found.count
    played = found.count.before.hand - 1
    when = _("after hand {hand}", hand=played) if played else _("before the first hand")
    if not any(found.gap):
        yield Text(_("The count {when} agrees with the ledger.", when=when))
        return
    yield _gaps(found.count, found.gap)
    if found.set_aside:
        yield Text(_("The count {when} was set aside by a ruling, and the ledger stands.", when=when))
        return
    yield warning(_disagreement(when, sum(found.gap)))
    if found.causes:
        yield from _causes(game_number, found)
    else:
        advice = _("Count again, and look for a hand that was not entered.")
        yield Text(joined(" ", [_nothing_fits(found.searched), advice]))
    yield quiet(
        _("If an entry is wrong, amend it. If the sticks are, hand them over and count again, or let the ledger stand.")
    )
    yield Offer([Fix(_("Let the ledger stand"), SetCountAside()).in_game(game_number)])


def _gaps(count: Step, gap: Sequence[int]) -> Table:
    rows = []
    for player, score, off in zip(count.before.players, ledger_scores(count), gap, strict=True):
        rows.append((player, str(score + off), str(score), signed(off)))
    footer = []
    if sum(gap):
        footer.append((_("In all"), "", "", signed(sum(gap))))
    return Table((_("Player"), _("Counted"), _("Ledger"), _("Gap")), "<>>>", rows, footer)


def _disagreement(when: Message, surplus: int) -> Message:
    sentences = [_("The count {when} does not agree with the ledger.", when=when)]
    if surplus > 0:
        sentences.append(_("{points} points have come from nowhere.", points=surplus))
    elif surplus < 0:
        sentences.append(_("{points} points have gone missing.", points=-surplus))
    return joined(" ", sentences)


def _nothing_fits(searched: Sequence[Hand]) -> Message:
    if not searched:
        return _("No slip or pair of slips gives this gap.")
    return _("No slip or pair of slips in {hands} gives this gap.", hands=_span(searched))


def _span(hands: Sequence[Hand]) -> Message:
    if len(hands) == 1:
        return _("hand {hand}", hand=hands[0].number)
    return _("hands {first} to {last}", first=hands[0].number, last=hands[-1].number)


def _causes(game_number: int, found: Audit) -> Iterator[Block]:
    likeliest, hands = found.causes[0], _span(found.searched)
    if len(likeliest.slips) > 1:
        yield caption(
            _("No one slip fits. Pairs of slips in {hands} that give exactly this gap, likeliest first:", hands=hands)
        )
    else:
        yield caption(_("Slips in {hands} that give exactly this gap, likeliest first:", hands=hands))
    sharing = Counter(cause.rank for cause in found.causes)
    rows = []
    for cause in found.causes:
        mark = "=" if sharing[cause.rank] > 1 else "."
        rows.append((f"{cause.rank}{mark}", cause.text))
    yield Table(("", ""), "<<", rows)

    notes = []
    if found.more:
        notes.append(ngettext("{count} more pair fits.", "{count} more pairs fit.", found.more))
    if max(sharing.values()) > 1:
        notes.append(_("Causes marked = are equally likely."))
    if notes:
        yield quiet(joined(" ", notes))
    if command := amendment(likeliest):
        yield Offer([Fix(_("If it was the first, record what was paid"), command).in_game(game_number)])


def audit_json(game_number: int, game: Game, found: Audit) -> dict[str, Any]:
    return {
        "game": game_number,
        "label": game.start.label or None,
        "players": game.players,
        "open": found.open,
        "gap": found.gap or None,
        "causes": [
            {"hands": cause.hands, "text": cause.text, "rank": cause.rank, "slips": [slip.kind for slip in cause.slips]}
            for cause in found.causes
        ],
        "findings": [{"kind": one.kind, "hand": one.hand, "text": one.text} for one in found.findings],
    }
