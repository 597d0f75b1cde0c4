"""What happened in an entry, and who paid whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ledger.core.figures import signed
from ledger.core.language import Message, Wording, _, all_of, joined, ngettext, pgettext
from ledger.core.reasons import describe_reason
from ledger.game import events
from ledger.game.notation import AbortKind
from ledger.game.state import NOBODY, POT, STICK, Reason, ScoredWin, State, Step, Transfer, gains
from ledger.game.wording import after_the_signal
from ledger.scoring.calls import describe_value
from ledger.views.blocks import Table, Text, item

if TYPE_CHECKING:  # `score` starts without a replay
    from ledger.game.replay import Hand

REASONS: dict[Reason, Message] = {
    "riichi": _("riichi"),
    "hand": pgettext("what is paid for", "hand"),
    "honba": _("honba"),
    "sticks": _("sticks"),
    "returned": _("stick back"),
    "noten": _("noten"),
    "nagashi": _("nagashi"),
    "chombo": _("chombo"),
    "mispaid": _("paid amiss"),
    "repaid": _("repaid"),
    "ruling": _("ruling"),
    "resumed": _("set by hand"),
    "leftover": _("leftover stick"),
    "unexplained": _("unexplained"),
}
ABORTS: dict[AbortKind, Message] = {
    "nine-terminals": _("nine terminals"),
    "four-winds": _("four winds"),
    "four-riichi": _("four riichi"),
    "four-kans": _("four kans"),
    "triple-ron": _("triple ron"),
}


def size(won: ScoredWin) -> Wording:
    return describe_value(won.value) if won.score.call else won.score.worth.name


def _account_name(state: State, account: int) -> Wording:
    if account == POT:
        return _("the pot")
    if account == NOBODY:
        return _("nobody")
    return state.name(account)


def describe_step(step: Step) -> Message:
    """Describe an entry in a few words, as a table would say it."""
    entry = step.entry
    match entry:
        case events.Riichi():
            return _("riichi by {players}", players=all_of(entry.players))
        case events.Ron() | events.Tsumo():
            return _describe_win(step, entry)
        case events.Draw():
            text = describe_draw(entry.tenpai, entry.nagashi, everyone=len(entry.tenpai) == step.before.rules.seats)
            return _with_any_mispayment(text, step)
        case events.Unexplained():
            return _("a row that no hand gives")
        case events.Abort() if entry.from_scores:
            return _("an abortive draw")
        case events.Abort():
            return _("abortive draw, {kind}", kind=ABORTS[entry.kind])
        case events.Chombo():
            return _("chombo by {player}", player=entry.player)
        case events.End():
            return _("play is stopped")
        case events.Time():
            return _("time is called: {ending}", ending=after_the_signal(entry.more))
        case events.Count():
            return _("the trays are counted")
        case events.RefereeTransfer():
            return _("referee's transfer: {reason}", reason=describe_reason(entry.reason))
        case events.Resume():
            reason = describe_reason(entry.reason)
            return _("play resumes at {position}: {reason}", position=step.after.position_label, reason=reason)
        case events.Dispute():
            return _("dispute: {note}", note=entry.reason)
        case events.Ruling():
            return _describe_ruling(entry)


def hand_lines(hand: "Hand") -> list[Message]:
    """Describe how a hand ended, and on a second line who declared riichi, if anyone did."""
    lines = [describe_step(hand.last)]
    if hand.riichi:
        lines.append(_("riichi: {players}", players=all_of(map(hand.dealt.name, hand.riichi))))
    return lines


def who_paid(state: State, transfers: Sequence[Transfer]) -> Iterator[Text]:
    """Show one line for each payer and payee, with what the sum is made of."""
    sums: defaultdict[tuple[int, int], Counter[Reason]] = defaultdict(Counter)
    for transfer in transfers:
        if transfer.reason == "mispaid" and (transfer.payee, transfer.payer) in sums:
            sums[transfer.payee, transfer.payer][transfer.reason] -= transfer.points
        else:
            sums[transfer.payer, transfer.payee][transfer.reason] += transfer.points
    for (payer, payee), parts in sums.items():
        yield item(_describe_payment(state, payer, payee, parts))


def itemised(state: State, transfers: Sequence[Transfer], names: Sequence[Wording] = ()) -> Table:
    """Tabulate each transfer with its reason. `names` are what to call the seats, if not by their players."""

    def name_of(account: int) -> Wording:
        return names[account] if names and account >= 0 else _account_name(state, account)

    rows = []
    for transfer in transfers:
        why = _("{reason}: {working}", reason=REASONS[transfer.reason], working=transfer.working)
        rows.append((name_of(transfer.payer), name_of(transfer.payee), str(transfer.points), why))
    headers = pgettext("payer", "From"), pgettext("payee", "To"), pgettext("on the table", "Points"), _("Why")
    return Table(headers, "<<><", rows)


def transfers_json(state: State, transfers: Sequence[Transfer]) -> list[dict[str, Any]]:
    return [
        {
            "from": state.name(transfer.payer),
            "to": state.name(transfer.payee),
            "points": transfer.points,
            "reason": transfer.reason,
            "working": transfer.working,
        }
        for transfer in transfers
    ]


def changes(seats: int, transfers: Sequence[Transfer]) -> list[str]:
    """Return each seat's gain or loss, blank where there is none."""
    return [signed(change) if change else "" for change in gains(seats, transfers)]


def _describe_win(step: Step, entry: events.Ron | events.Tsumo) -> Message:
    name = step.before.name
    first = {"winner": name(step.wins[0].seat), "size": size(step.wins[0])}
    if isinstance(entry, events.Tsumo):
        text = _("tsumo by {winner}, {size}", **first)
    elif len(step.wins) == 1:
        text = _("ron by {winner} from {discarder}, {size}", discarder=entry.discarder, **first)
    else:
        winners = all_of(_("{winner} ({size})", winner=name(won.seat), size=size(won)) for won in step.wins)
        text = _("ron by {winners} from {discarder}", winners=winners, discarder=entry.discarder)
    if entry.pao:
        text = _("{win}, {player} liable", win=text, player=entry.pao)
    if isinstance(entry, events.Ron) and entry.riichi_tile:
        text = _("{win}, on the riichi tile", win=text)
    return _with_any_mispayment(text, step)


def _with_any_mispayment(text: Message, step: Step) -> Message:
    is_mispaid = any(transfer.reason == "mispaid" for transfer in step.transfers)
    return _("{win}, paid amiss", win=text) if is_mispaid else text


def describe_draw(tenpai: Sequence[str], nagashi: Sequence[str], everyone: bool = False) -> Message:
    if not tenpai:
        text = _("draw, nobody tenpai")
    elif everyone:
        text = _("draw, all tenpai")
    else:
        text = _("draw, {players} tenpai", players=all_of(tenpai))
    if nagashi:
        text = _("{draw}, nagashi mangan by {players}", draw=text, players=all_of(nagashi))
    return text


def _describe_ruling(entry: events.Ruling) -> Message:
    if not entry.owed:
        return _("ruling: {reason}", reason=describe_reason(entry.reason))
    if entry.repay:
        return _("ruling (repaid): {reason}", reason=describe_reason(entry.reason))
    return _("ruling (stands): {reason}", reason=describe_reason(entry.reason))


def _describe_payment(state: State, payer: int, payee: int, parts: Counter[Reason]) -> Message:
    points, giver, taker = parts.total(), _account_name(state, payer), _account_name(state, payee)
    if payer == NOBODY and payee == POT:
        return _("The referee puts {points} on the table", points=points)
    if payee == POT:
        return _("{player} puts {points} on the table", player=giver, points=points)
    if payer == POT and payee == NOBODY:
        count = points // STICK
        return ngettext("{count} stick from the table to nobody", "{count} sticks from the table to nobody", count)
    if payer == POT:
        return _(
            "{player} takes {points} from the table ({what})", player=taker, points=points, what=_stick_kind(parts)
        )
    if payer == NOBODY:
        return _("{player} gets {points} from nobody ({what})", player=taker, points=points, what=_breakdown(parts))
    return _("{payer} pays {payee} {points} ({what})", payer=giver, payee=taker, points=points, what=_breakdown(parts))


def _stick_kind(parts: Counter[Reason]) -> Message:
    if "leftover" in parts:
        return _("leftover sticks")
    return REASONS["returned" if "returned" in parts else "sticks"]


def _breakdown(parts: Counter[Reason]) -> Message:
    if len(parts) == 1:
        (reason,) = parts
        return REASONS[reason]
    terms = []
    for reason, points in parts.items():
        if reason != "mispaid":
            terms.append(_("{reason} {points}", reason=REASONS[reason], points=points))
    due, amiss = joined(" + ", terms), parts["mispaid"]
    if amiss > 0:
        return _("{due}, {points} too much", due=due, points=amiss)
    if amiss < 0:
        return _("{due}, {points} too little", due=due, points=-amiss)
    return due
