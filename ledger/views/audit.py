"""A game's audit, as a referee reads it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ledger.audit.findings import Finding, ledger_scores
from ledger.audit.search import Audit, Cause
from ledger.entry.spelling import line
from ledger.figures import signed
from ledger.game.events import Payment, Ron, Tsumo
from ledger.game.replay import Game
from ledger.views.blocks import Block, Table, Text, quiet, warning
from ledger.views.game import game_heading, outcome_line
from ledger.words import counted


def report(game_number: int, game: Game, found: Audit) -> Iterator[Block]:
    yield game_heading(game_number, game)
    if found.count:
        yield from count_report(game_number, found)
    for finding in found.findings:
        yield from finding_report(game_number, finding)
    if not found.open:
        yield Text("Nothing is open." if found.count else "Nothing is open. To check the trays, enter a `count`.")


def finding_report(game_number: int, finding: Finding) -> Iterator[Block]:
    which = f"{finding.hand} --game {game_number}"
    ways_out = {
        "dispute": f"Close it with: ruling {which} --reason ...",
        "difference": f"Decide it with: ruling {which} --stands (or --repay) --reason ...",
        "misfit": f"Use `amend {which}` with its true value, and --paid for what changed hands.",
    }
    yield warning(finding.text)
    yield quiet(ways_out[finding.kind])


def count_report(game_number: int, found: Audit) -> Iterator[Block]:
    assert found.count
    state, gap = found.count.before, found.gap
    when = f"after hand {state.hand - 1}" if state.hand > 1 else "before the first hand"
    if not any(gap):
        yield Text(f"The count {when} agrees with the ledger.")
        return
    rows = [
        (player, str(score + off), str(score), signed(off))
        for player, score, off in zip(state.players, ledger_scores(found.count), gap, strict=True)
    ]
    yield Table(
        ("Player", "Counted", "Ledger", "Gap"), "<>>>", rows, [("In all", "", "", signed(sum(gap)))] * bool(sum(gap))
    )
    if found.set_aside:
        yield Text(f"The count {when} was set aside by a ruling, and the ledger stands.")
        return
    lost = (
        f" {abs(sum(gap))} points have {'come from nowhere' if sum(gap) > 0 else 'gone missing'}." if sum(gap) else ""
    )
    yield warning(f"The count {when} does not agree with the ledger.{lost}")
    hands = found.searched
    span = (
        ""
        if not hands
        else f" in hands {hands[0].number} to {hands[-1].number}"
        if hands[1:]
        else f" in hand {hands[0].number}"
    )
    if not found.causes:
        yield Text(
            f"No slip or pair of slips{span} gives this gap. Count again, and look for a hand that was not entered."
        )
    else:
        what = "No one slip fits. Pairs of slips" if len(found.causes[0].slips) > 1 else "Slips"
        yield Text(f"{what}{span} that give exactly this gap, likeliest first:")
        shared = Counter(cause.rank for cause in found.causes)
        yield Table(("", ""), "<<", [(f"{c.rank}{'=' if shared[c.rank] > 1 else '.'}", c.text) for c in found.causes])
        if found.more or max(shared.values()) > 1:
            more = f"{counted(found.more, 'more pair')} fit. " if found.more else ""
            yield quiet(more + "Causes marked = are equally likely." * (max(shared.values()) > 1))
        if command := recording(game_number, found.causes[0]):
            yield Text("If it was the first, this records what was paid:")
            yield Text(command, "command")
    yield quiet(
        "If an entry is wrong, `amend` it. If the sticks are, hand them over and `count` again, "
        "or let the ledger stand with `ruling count`."
    )


def recording(game_number: int, cause: Cause) -> str:
    """The amendment that makes the ledger follow a win that was paid amiss."""
    slip, *others = cause.slips
    outcome, name = slip.hand.outcome, slip.hand.dealt.name
    if others or not isinstance(outcome, Ron | Tsumo) or not slip.mispaid:
        return ""
    totals: Counter[tuple[str, str]] = Counter()
    for sign, transfers in ((-1, slip.due), (1, slip.instead)):
        for transfer in transfers:
            totals[name(transfer.payer), name(transfer.payee)] += sign * transfer.points
    changed = [sides for sides, points in totals.items() if points]
    for transfer in slip.hand.last.transfers:
        if transfer.reason in ("hand", "honba"):
            totals[name(transfer.payer), name(transfer.payee)] += transfer.points
    entry = outcome_line(replace(outcome, paid=tuple(Payment(*sides, totals[sides]) for sides in changed)))
    return line(["tenbou", "amend", str(slip.hand.number), entry, "--game", str(game_number), "--reason", slip.kind])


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
