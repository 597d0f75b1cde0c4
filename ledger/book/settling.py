"""An evening's terms and payments."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger import words
from ledger.book.queries import Ledger
from ledger.book.streams import FINISHED, OPEN
from ledger.book.writing import new_id
from ledger.club import evening as evenings
from ledger.club.events import ClubEvent, Paid, Terms
from ledger.club.period import Period
from ledger.commands import club as commands
from ledger.commands.base import Show
from ledger.dates import checked_day
from ledger.entry.people import member, with_members
from ledger.event import Day
from ledger.figures import decimal
from ledger.language import _
from ledger.refusal import Fix, Refusal


class Settlement(Struct, frozen=True):
    """An evening, the head hash that it rests on, and its games that are not finished."""

    evening: evenings.Evening
    head: str
    still_open: list[int]


def last_evening(ledger: Ledger) -> Day:
    return max((summary.date for _number, summary in ledger.summaries(FINISHED)), default=ledger.stamp.day)


def club_terms(ledger: Ledger, command: commands.SetTerms) -> Terms:
    return _with_changes(replace(evenings.terms_for(ledger.club(), None), id=new_id()), command.terms)


def settled(ledger: Ledger, command: commands.Settle) -> tuple[Settlement, list[ClubEvent]]:
    """The evening, and the events that keep its terms, so that they hold whatever the club's become."""
    day = checked_day(command.date or last_evening(ledger))
    found = _evening(ledger, day, with_members(command, ledger.roster))
    events: list[ClubEvent] = []
    if not found.terms.id or found.terms != evenings.terms_for(ledger.club(), day):
        events.append(replace(found.terms, id=new_id()))
    if command.paid:
        events += [Paid(new_id(), day, one.payer, one.payee, one.points) for one in found.transfers]
    still_open = [number for number, summary in ledger.summaries(OPEN) if summary.date == day]
    return Settlement(found, ledger.head_hash(), still_open), events


def payment(ledger: Ledger, command: commands.Pay) -> list[ClubEvent]:
    payer, payee = _account(ledger, command.payer), _account(ledger, command.payee)
    if payer == payee:
        raise Refusal(_("A payment needs two sides."), _("Name who paid, and then whom."))
    _check_amount(command.amount, least=1)
    settlement, events = settled(ledger, commands.Settle(command.date))
    return [*events, Paid(new_id(), settlement.evening.date, payer, payee, command.amount)]


def _account(ledger: Ledger, typed: str) -> str:
    if words.fold(typed) == "club" and typed not in ledger.roster:
        return evenings.CLUB_ACCOUNT
    return member(typed, ledger.roster)


def _check_amount(amount: int, least: int = 0) -> None:
    if amount < least:
        raise Refusal(_("{amount} cannot be that amount.", amount=decimal(amount, places=0)), _("Give one above 0."))


def _evening(ledger: Ledger, date: Day, command: commands.Settle) -> evenings.Evening:
    club = ledger.club()
    kept = evenings.terms_for(club, date)
    terms = _with_changes(kept, command.terms)
    for _player, cost in command.costs:
        _check_amount(cost)
    for field in ("chips", "costs"):
        figures = {club.roster.name(name): figure for name, figure in getattr(kept, field)}
        figures |= dict(getattr(command, field))
        terms = replace(terms, **{field: tuple(pair for pair in figures.items() if pair[1])})
    if terms.unit != kept.unit and any(paid.date == date for paid in club.payments):
        cause = _("Payments for {date} are recorded in {unit}.", date=date, unit=kept.unit)
        raise Refusal(cause, _("Revoke them before changing the unit."))
    games = list(ledger.sealed_games(ledger.seals(Period(date, date))))
    found = evenings.evening(date, games, club, terms)
    if not games and not any(balance.points or balance.paid for balance in found.balances):
        raise Refusal(_("No game was finished on {date}.", date=date), None, Fix(_("See the games"), Show("games")))
    return found


def _with_changes(terms: Terms, changes: commands.TermChanges) -> Terms:
    """Amounts at a rate are no longer points, even if the club has not said what they are."""
    given = {field: value for field, value in asdict(changes).items() if value is not None}
    for field, value in given.items():
        if isinstance(value, int):
            _check_amount(value, least=int(field == "step"))
    changed = replace(terms, **given)
    changed = replace(changed, unit=words.note(changed.unit, 20, field="unit") or terms.unit)
    return replace(changed, unit="units") if changed.unit == "points" and changed.rate != 1000 else changed
