"""An evening's terms and payments."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger.book.peeking import CLUB
from ledger.book.queries import FINISHED, OPEN, Ledger, new_id
from ledger.club import evening as evenings
from ledger.club.events import Paid, Terms
from ledger.club.period import Period
from ledger.event import Day
from ledger.refusal import Refusal
from ledger.words import fold


class Settlement(Struct, frozen=True):
    """An evening, the head hash that it rests on, and its games that are not finished."""

    evening: evenings.Evening
    head: str
    still_open: list[int]


def last_evening(ledger: Ledger) -> Day:
    return max((summary.date for _, summary in ledger.summaries(FINISHED)), default=ledger.stamp.day)


def _evening(ledger: Ledger, date: Day, changes: dict[str, Any]) -> evenings.Evening:
    """With `changes` made to its terms. Chips and costs that are given replace the same player's."""
    events, roster = ledger.club(), ledger.roster
    kept = evenings.terms_for(events, date)
    terms = _with_changes(kept, changes)
    for field in {"chips", "costs"} & set(changes):
        figures = {roster.name(name): figure for name, figure in getattr(kept, field)}
        figures |= {roster.member(name): figure for name, figure in changes[field]}
        terms = replace(terms, **{field: tuple(pair for pair in figures.items() if pair[1])})
    if terms.unit != kept.unit and any(isinstance(event, Paid) and event.date == date for event in events):
        raise Refusal(f"Payments for {date} are recorded in {kept.unit}.", "`revoke` them before changing the unit.")
    games = list(ledger.sealed_games(ledger.seals(Period(date, date))))
    found = evenings.evening(date, games, events, roster, terms)
    if not games and not any(balance.points or balance.paid for balance in found.balances):
        raise Refusal(f"No game was finished on {date}.", "`tenbou games` shows the dates; choose one with --date.")
    return found


def club_terms(ledger: Ledger, changes: dict[str, Any]) -> Terms:
    return _with_changes(replace(evenings.terms_for(ledger.club(Terms), None), id=new_id()), changes)


def _with_changes(terms: Terms, changes: dict[str, Any]) -> Terms:
    """Amounts at a rate are no longer points, even if the club has not said what they are."""
    changed = replace(terms, **changes)
    return replace(changed, unit="units") if changed.unit == "points" and changed.rate != 1000 else changed


def settled(
    ledger: Ledger, date: Day | None, changes: dict[str, Any], keep: bool = False, paid: bool = False
) -> Settlement:
    """`keep` records the evening's terms, so that they hold whatever the club's become; `paid`, its transfers too."""
    day = date or last_evening(ledger)
    found = _evening(ledger, day, changes)
    if keep and (not found.terms.id or found.terms != evenings.terms_for(ledger.club(Terms), day)):
        ledger.record(CLUB, [replace(found.terms, id=new_id())])
    if keep and paid:
        ledger.record(CLUB, [Paid(new_id(), day, one.payer, one.payee, one.points) for one in found.transfers])
    return Settlement(
        found, ledger.log.head_hash(), [n for n, summary in ledger.summaries(OPEN) if summary.date == day]
    )


def payment(ledger: Ledger, date: Day | None, payer: str, payee: str, amount: int) -> Paid:
    """`club` is the club's own account, unless a member has that name."""
    sides = [
        evenings.CLUB if fold(n) == "club" and n not in ledger.roster else ledger.roster.member(n)
        for n in (payer, payee)
    ]
    if sides[0] == sides[1]:
        raise Refusal("A payment needs two sides.", "Name who paid, and then whom.")
    return Paid(new_id(), settled(ledger, date, {}, keep=True).evening.date, sides[0], sides[1], amount)
