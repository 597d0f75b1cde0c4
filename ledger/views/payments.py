"""What happened in an entry, and who paid whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.figures import signed
from ledger.game.events import Abort, Award, Chombo, Count, Dispute, Draw, End, Resume, Riichi, Ron, Ruling, Tsumo
from ledger.game.state import NOBODY, POT, STICK, State, Step, Transfer, Won, gains
from ledger.views.blocks import Table, Text, item
from ledger.words import counted, listing

REASONS = {"returned": "stick back", "leftover": "leftover stick", "resumed": "set by hand", "mispaid": "paid amiss"}


def size(won: Won) -> str:
    return won.value if won.score.called else str(won.score.worth)


def happening(step: Step) -> str:
    """An entry in a few words, as a table would say it."""
    entry, state = step.entry, step.before
    match entry:
        case Riichi():
            return f"riichi by {listing(entry.players)}"
        case Ron() | Tsumo():
            how, source = ("ron", f" from {entry.discarder}") if isinstance(entry, Ron) else ("tsumo", "")
            if len(step.wins) == 1:
                text = f"{how} by {state.name(step.wins[0].seat)}{source}, {size(step.wins[0])}"
            else:
                text = f"{how} by {listing(f'{state.name(won.seat)} ({size(won)})' for won in step.wins)}{source}"
            return text + (f", {entry.pao} liable" if entry.pao else "") + (", paid amiss" if entry.paid else "")
        case Draw():
            everyone = len(entry.tenpai) == state.rules.seats
            nagashi = f", nagashi mangan by {listing(entry.nagashi)}" if entry.nagashi else ""
            return f"draw, {'all' if everyone else listing(entry.tenpai) or 'nobody'} tenpai{nagashi}"
        case Abort():
            return f"abortive draw, {entry.kind.replace('-', ' ')}"
        case Chombo():
            return f"chombo by {entry.player}"
        case End():
            return "play is stopped"
        case Count():
            return "the trays are counted"
        case Award():
            return f"referee's transfer: {entry.reason}"
        case Resume():
            return f"play resumes at {step.after.position}: {entry.reason}"
        case Dispute():
            return f"dispute: {entry.reason}"
        case Ruling():
            verdict = "" if not entry.owed else " (repaid)" if entry.repay else " (stands)"
            return f"ruling{verdict}: {entry.reason}"


def who_paid(state: State, transfers: Sequence[Transfer]) -> Iterator[Text]:
    """One line for each payer and payee, with what the sum is made of."""
    sums: defaultdict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for transfer in transfers:
        back = transfer.reason == "mispaid" and (transfer.payee, transfer.payer) in sums
        sides = (transfer.payee, transfer.payer) if back else (transfer.payer, transfer.payee)
        sums[sides][transfer.reason] += -transfer.points if back else transfer.points
    for (payer, payee), parts in sums.items():
        total = parts.total()
        if payee == POT:
            yield item(f"{'The referee' if payer == NOBODY else state.name(payer)} puts {total} on the table")
        elif payer == POT and payee == NOBODY:
            yield item(f"{counted(total // STICK, 'stick')} from the table to nobody")
        elif payer == POT:
            what = "leftover sticks" if "leftover" in parts else "stick back" if "returned" in parts else "sticks"
            yield item(f"{state.name(payee)} takes {total} from the table ({what})")
        elif payer == NOBODY:
            yield item(f"{state.name(payee)} gets {total} from nobody ({_made_of(parts)})")
        else:
            yield item(f"{state.name(payer)} pays {state.name(payee)} {total} ({_made_of(parts)})")


def itemised(state: State, transfers: Sequence[Transfer]) -> Table:
    rows = [
        (state.name(t.payer), state.name(t.payee), str(t.points), f"{REASONS.get(t.reason, t.reason)}: {t.working}")
        for t in transfers
    ]
    return Table(("From", "To", "Points", "Why"), "<<><", rows)


def transfers_json(state: State, transfers: Sequence[Transfer]) -> list[dict[str, Any]]:
    return [
        {
            "from": state.name(t.payer),
            "to": state.name(t.payee),
            "points": t.points,
            "reason": t.reason,
            "working": t.working,
        }
        for t in transfers
    ]


def changes(seats: int, transfers: Sequence[Transfer]) -> list[str]:
    """Each seat's gain or loss, blank where there is none."""
    return [signed(change) if change else "" for change in gains(seats, transfers)]


def _made_of(parts: Counter[str]) -> str:
    if len(parts) == 1:
        return REASONS.get(reason := next(iter(parts)), reason)
    due = " + ".join(f"{reason} {points}" for reason, points in parts.items() if reason != "mispaid")
    amiss = parts["mispaid"]
    return due + (f", {abs(amiss)} too {'much' if amiss > 0 else 'little'}" if amiss else "")
