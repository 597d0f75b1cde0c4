"""Events as the commands that entered them, for the history, for scoresheets, and for fixes that start from a hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core.notation import as_line
from ledger.core.refusal import Refusal
from ledger.game import commands, events, winners
from ledger.game.effective import STAKES, Effective, effective, hands_until
from ledger.game.events import Numbered
from ledger.game.notation import Paid, Position, Seat, as_hand
from ledger.game.state import round_name
from ledger.scoring.presets import as_settings


def as_entered(history: Sequence[Numbered], number: int) -> commands.Start | commands.InGame:
    """Return the command that entered the event with this number, with hands numbered as they were then."""
    event = history[number - 1]
    match event:
        case events.Start():
            return _start_command(event)
        case events.Undo():
            return commands.Undo(event.target, event.reason or None)
        case events.VoidGame():
            return commands.VoidGame(event.reason)
        case events.Substitute(substitution=change):
            return commands.Substitute(change.player, change.substitute, change.from_hand, event.reason or None)
        case events.Revise():
            return _revision_command(event, history[: number - 1])
        case events.Amend() | events.Insert() | events.Void() | events.Ruling() | events.Dispute() | events.Resume():
            return _hand_command(event, effective(history[: number - 1]))
    return entry_command(event, seats=0)


def entered_line(history: Sequence[Numbered], number: int) -> str:
    """Return an event as a command line, or its bare tag if a merge left it about a hand that was gone by then."""
    try:
        return as_line(as_entered(history, number))
    except (Refusal, LookupError, ValueError):
        return history[number - 1].tag().partition(".")[0]


def entry_command(
    entry: events.Riichi
    | events.Outcome
    | events.End
    | events.Time
    | events.Count
    | events.RefereeTransfer
    | events.Resume,
    seats: int,
) -> commands.InGame:
    """Return the command for an entry. Only a `resume` needs the number of seats."""
    match entry:
        case events.Riichi():
            return commands.Riichi(entry.players)
        case events.End():
            return commands.End()
        case events.Time():
            return commands.Time(entry.more)
        case events.Count():
            return commands.Count(entry.trays, entry.sticks)
        case events.RefereeTransfer():
            return commands.Transfer(entry.payment.points, entry.payment.payer, entry.payment.payee, entry.reason)
        case events.Resume():
            position = None if entry.deal is None else position_of(entry.deal, seats)
            return commands.Resume(position, entry.scores, entry.dealer, entry.honba, entry.sticks, entry.reason)
    return outcome_command(entry)


def outcome_command(outcome: events.Outcome) -> commands.Outcome:
    return replace(_how_it_ended(outcome), riichi=outcome.riichi or None, from_scores=outcome.from_scores)


def _how_it_ended(outcome: events.Outcome) -> commands.Outcome:
    match outcome:
        case events.Ron():
            wins = tuple(winners.Win(win.player, win.value) for win in outcome.wins)
            paid = _paid(outcome.paid, several_winners=len(wins) > 1)
            tile, chips = outcome.riichi_tile or None, outcome.chips or None
            return commands.Ron(wins, outcome.discarder, tile, outcome.pao or None, paid, chips)
        case events.Tsumo():
            win = winners.Win(outcome.win.player, outcome.win.value)
            paid = _paid(outcome.paid, several_winners=False)
            return commands.Tsumo(win, outcome.pao or None, paid, outcome.chips or None)
        case events.Draw():
            paid = _paid(outcome.paid, several_winners=True)
            return commands.Draw(outcome.tenpai, outcome.nagashi or None, outcome.dead or None, paid)
        case events.Abort():
            return commands.Abort(outcome.kind)
        case events.Chombo():
            return commands.Chombo(outcome.player)
        case events.Unexplained():
            left = outcome.renchan, outcome.honba, outcome.sticks
            return commands.Unexplained(outcome.changes, *left, outcome.miscopied)


def amendment_entry(old: events.Outcome, new: events.Outcome) -> commands.Outcome:
    """Return an amendment's entry, which has to say so where something that the hand had is to go."""
    gone = {
        field: empty
        for field, empty in commands.KEPT_BY_AMENDING.items()
        if getattr(old, field, None) and getattr(new, field, None) == empty
    }
    return replace(outcome_command(new), **gone)


def position_of(deal: int, seats: int, honba: int | None = None) -> Position:
    position = as_hand(round_name(deal, seats))
    assert isinstance(position, Position)
    return replace(position, honba=honba)


def _paid(payments: tuple[events.Payment, ...], several_winners: bool) -> tuple[Paid, ...] | None:
    return tuple(Paid(paid.points, paid.payer, paid.payee if several_winners else "") for paid in payments) or None


def _start_command(start: events.Start) -> commands.New | commands.Result:
    command = result_command(start.final) if start.final else commands.New(start.players)
    substitutes = tuple((change.player, change.substitute) for change in start.substitutions)
    said = {field: value for field, value in _setup_fields(start).items() if value or field in ("rate", "bust_by")}
    setup = {field: value for field, value in said.items() if value is not None}
    return replace(command, **setup, substitutes=substitutes)


def _setup_fields(event: events.Start | events.Revise) -> dict[str, object]:
    """Return a command's fields for what a game is played by and counts for."""
    fields = {name: getattr(event, name) for name in ("date", "label", "guests", "friendly", *STAKES)}
    if event.rules:
        preset, settings = as_settings(event.rules)
        fields |= {"rules": preset, "settings": tuple(settings)}
    if fixture := event.fixture:
        fields |= {"tournament": fixture.tournament, "fill_ins": fixture.fill_ins}
        fields |= {"round": fixture.round or None, "table": fixture.table or None}
    return fields


def result_command(final: events.Final) -> commands.Result:
    unbalanced = final.unbalanced
    if final.settled:
        unbalanced = sum(points for _player, points in final.figures) != 0
    return commands.Result(
        final.figures, final.sticks, final.settled, final.penalties, final.chombos or None, unbalanced
    )


def _amending_result(old: events.Final | None, new: events.Final) -> commands.Result:
    """Return the entry that amends a result, which has to say so where a penalty is to go."""
    had, has = dict(old.penalties if old else ()), dict(new.penalties)
    lifted = tuple((player, 0) for player, _figure in new.figures if player in had and player not in has)
    chombos = new.chombos if new.chombos or (old and old.chombos) else None
    return replace(result_command(new), penalties=new.penalties + lifted, chombos=chombos)


def _revision_command(
    revise: events.Revise, earlier: Sequence[Numbered]
) -> commands.AmendResult | commands.Reseat | commands.Revise:
    setup = _setup_fields(revise)
    if revise.final:
        entry = _amending_result(effective(earlier).start.final, revise.final)
        return commands.AmendResult(replace(entry, **setup), revise.reason)
    if revise.players:
        changed = {new: Seat(old, really=new) for old, new in revise.renamed}
        seats = tuple(changed.get(player) or Seat(player) for player in revise.players)
        return commands.Reseat(seats, revise.reason)
    return replace(commands.Revise(reason=revise.reason), **setup)


def _hand_command(
    event: events.Amend | events.Insert | events.Void | events.Ruling | events.Dispute | events.Resume, then: Effective
) -> commands.InGame:
    """Return the command for an event that names a hand by its place in the game as it was `then`."""
    seats = then.start.rules.seats
    match event:
        case events.Amend():
            riichi = event.outcome.riichi if event.new_riichi else None
            old = dict(then.entries)[event.hand]
            assert isinstance(old, events.Outcome)
            outcome = replace(amendment_entry(old, event.outcome), riichi=riichi)
            return commands.Amend(hands_until(then.entries, event.hand), outcome, event.reason)
        case events.Insert(entry=events.Count() as count):
            return commands.Count(count.trays, count.sticks, hands_until(then.entries, event.after))
        case events.Insert():
            entry = entry_command(event.entry, seats)
            assert isinstance(entry, commands.Outcome | commands.Transfer | commands.Resume)
            return commands.Insert(hands_until(then.entries, event.after) + 1, entry, event.reason)
        case events.Void():
            return commands.VoidHand(hands_until(then.entries, event.hand), event.reason)
        case events.Dispute():
            return commands.Dispute(hands_until(then.entries, event.hand), event.reason)
        case events.Ruling() if then.start.final:
            return commands.LetResultStand(event.reason)
        case events.Ruling() if isinstance(dict(then.entries)[event.hand], events.Count):
            return commands.SetCountAside(
                event.reason, after=hands_until(then.entries, event.hand) if event.alone else None
            )
        case events.Ruling():
            on_a_row = isinstance(dict(then.entries)[event.hand], events.Unexplained)
            stands, repay = bool(event.owed or on_a_row) and not event.repay, bool(event.owed and event.repay)
            return commands.Ruling(hands_until(then.entries, event.hand), stands, repay, event.reason)
    return entry_command(event, seats)
