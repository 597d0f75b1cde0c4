"""Deciding an evening's terms, and the club's."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from ledger.club.events import ClubEvent
from ledger.club.period import Period
from ledger.club.state import Club
from ledger.core import words
from ledger.core.command import Show
from ledger.core.dates import past_day
from ledger.core.event import Day
from ledger.core.figures import decimal
from ledger.core.language import _
from ledger.core.people import with_members
from ledger.core.refusal import Fix, Refusal
from ledger.game.events import Payment
from ledger.money import commands
from ledger.money.amounts import OTHER_EVENINGS, POINTS
from ledger.money.checks import PaidOnOtherTerms
from ledger.money.events import Paid, TermsChange
from ledger.money.terms import FIGURES, Terms, replacing_costs, terms_for, with_fixed_terms
from ledger.money.treasury import Settlement, Treasury
from ledger.tournament.commands import SetTournament

if TYPE_CHECKING:
    from ledger.book.queries import Ledger


LONGEST_UNIT = 20
_AFTER_ALL = "~-"  # an id that sorts last
_MOST = 10**12 - 1  # thousandths, as many as can be typed


class Settled(Struct, frozen=True):
    """An evening as it stands before any payments among the `events`, and its terms `before` the command."""

    settlement: Settlement
    before: Terms
    events: list[ClubEvent]
    first_entry: int  # the number of the first of them in the club's history


def club_terms(ledger: Ledger, command: commands.SetTerms) -> TermsChange:
    change = _change(ledger.club(), None, command)
    if change == TermsChange(""):
        raise Refusal(_("That changes nothing."), _("Give the rate, the unit or one of the extras."))
    return replace(change, id=ledger.new_id())


def settle_evening(ledger: Ledger, command: commands.Settle) -> Settled:
    """Settle an evening, which keeps its terms from then on, whatever the club's become."""
    treasury, club = Treasury(ledger), ledger.club()
    date = past_day(command.date or treasury.last_evening(), ledger.stamp.day)
    if not all(name for name, _figure in (*command.chips, *command.costs)):
        raise Refusal(_("Chips and costs each need a member's name."))
    before = terms_for(club, date)
    change = with_fixed_terms(club, _evening_change(club, date, with_members(command, club.roster)))
    if change.unit and words.fold(change.unit) != words.fold(before.unit):
        _check_unpaid(treasury, club, date, before.unit)
    events: list[ClubEvent] = []
    # An id that is taken and not stored would put this command's events level with the next one's.
    if terms_for(changed := club.after([replace(change, id=_AFTER_ALL)]), date) != before:
        events.append(replace(change, id=ledger.new_id()))
        club = changed
    settlement = treasury.settlement(club, date)
    check_played(ledger, settlement)
    if command.paid:
        unit, today = settlement.evening.terms.unit, ledger.stamp.day
        for transfer in filter(is_payable, settlement.transfers):
            paid = Paid(ledger.new_id(), transfer.payer, transfer.payee, transfer.points, unit, today, date)
            events.append(replace(paid, evenings=(date,), at_once=True))
    return Settled(settlement, before, events, len(ledger.club().events) + 1)


def fixing_events(ledger: Ledger, club: Club, dates: list[Day]) -> list[ClubEvent]:
    """Return the events that keep these evenings' terms as they are now."""
    unfixed = [date for date in dates if not terms_for(club, date).fixed]
    return [with_fixed_terms(club, TermsChange(ledger.new_id(), date)) for date in unfixed]


def is_payable(transfer: Payment) -> bool:
    """Whether two people can hand it over, as opposed to its being settled with other evenings."""
    return OTHER_EVENINGS not in (transfer.payer, transfer.payee)


def check_played(ledger: Ledger, settlement: Settlement) -> None:
    evening = settlement.evening
    if not evening.seals and not any(evening.points.values()) and not settlement.due:
        for _number, seal in ledger.seals(Period(evening.date, evening.date)):
            if seal.fixture and (tournament := ledger.tournaments.get(words.fold(seal.fixture.tournament))):
                cause = _(
                    "The games of {date} are those of {name}, which are no money.",
                    date=evening.date,
                    name=tournament.name,
                )
                counting = SetTournament(
                    tournament.name, counts_in="both" if tournament.setup.counts_in == "season" else "money"
                )
                raise Refusal(cause, None, Fix(_("If they should be"), counting), field="date")
        cause = _("No game was finished on {date}.", date=evening.date)
        raise Refusal(cause, None, Fix(_("See the games"), Show("games")), field="date")


def check_amount(amount: int, least: int = 0, field: str = "amount") -> None:
    if not least <= amount <= _MOST:
        cause = _("{amount} cannot be that amount.", amount=decimal(amount, places=0))
        raise Refusal(cause, _("Give an amount above 0."), field=field)


def moved_with_its_game(ledger: Ledger, old: Day, new: Day) -> list[ClubEvent]:
    """Return the events that take a settled evening's terms along when its game moves to a date that has none.

    So the game costs the same. A date that was settled before keeps its own terms, as when a move is undone.
    If it was the evening's last game, the costs and chips go too.
    """
    club, treasury = ledger.club(), Treasury(ledger)
    terms, there = terms_for(club, old), terms_for(club, new)
    if not terms.fixed or treasury.games_on(new):
        return []
    extras_go = len(treasury.games_on(old)) == 1 and (terms.chips or terms.costs) and not (there.chips or there.costs)
    moved = TermsChange("", new)
    if not there.fixed:
        moved = replace(moved, **{field: getattr(terms, field) for field in FIGURES})
    elif not extras_go or words.fold(there.unit) != words.fold(terms.unit):
        return []
    elif terms.chips and terms.chip != there.chip:
        moved = replace(moved, chip=terms.chip)
    moved = replace(moved, id=ledger.new_id())
    if not extras_go:
        return [moved]
    emptied = TermsChange(ledger.new_id(), old, chips=(), only_costs=True)
    return [replace(moved, chips=terms.chips, costs=terms.costs), emptied]


def _check_unpaid(treasury: Treasury, club: Club, date: Day, unit: str) -> None:
    """Refuse an evening that payments have reached, if only by following a game that was moved to it."""
    applied = treasury.accounts(club, also=[date])[words.fold(unit)].applied
    if any(date in payment.evenings for payment in applied):
        raise PaidOnOtherTerms(date, unit).refusal(club)


def _change(club: Club, date: Day | None, asked: commands.ChangeTerms) -> TermsChange:
    for field in commands.ChangeTerms.__struct_fields__:
        if isinstance(value := getattr(asked, field), int):
            check_amount(value, least=int(field == "round"), field=field)
    change = TermsChange(
        "", date, asked.rate, asked.unit, asked.round, asked.chip_value, asked.yakitori, asked.bust_bonus
    )
    before = terms_for(club, date)
    if asked.rate is None and asked.unit is None:
        return change
    rate = before.rate if asked.rate is None else asked.rate
    unit = words.note(asked.unit or "", LONGEST_UNIT, field="unit") or before.unit
    if unit.isdigit() and unit != before.unit:
        raise Refusal(_("{unit} is a number, not a unit.", unit=unit), _("Give one such as yen."), field="unit")
    if words.fold(unit) == POINTS and rate != 1000:
        unit = "units"  # amounts at a rate are no longer points, even if the club has not said what they are
    return replace(change, rate=rate, unit=unit)


def _evening_change(club: Club, date: Day, command: commands.Settle) -> TermsChange:
    change, before = _change(club, date, command), terms_for(club, date)
    costs: Counter[str] = Counter()
    for player, cost in command.costs:
        check_amount(cost, field="costs")
        costs[player] += cost
    change = replace(change, costs=replacing_costs(club, date, costs))
    if not command.chips:
        return change
    if len(dict(command.chips)) < len(command.chips):
        raise Refusal(
            _("A player's chips are given twice."), _("Give each player's gain or loss in all."), field="chips"
        )
    chips = {player: count for player, count in (dict(before.chips) | dict(command.chips)).items() if count}
    if total := sum(chips.values()):
        cause = _("The chips add up to {total}, not 0.", total=f"{total:+}")
        raise Refusal(cause, _("Give each player's gain or loss."), field="chips")
    if chips and not (before.chip if change.chip is None else change.chip):
        raise Refusal(_("A chip has no value yet."), _("Give the value of one chip too."), field="chip_value")
    return replace(change, chips=tuple(chips.items()))
