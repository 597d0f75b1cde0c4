"""The journal: whatever moves money is a posting, and every balance is a sum of them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from ledger.core.event import Day
from ledger.core.words import fold
from ledger.money.amounts import CLUB_ACCOUNT

# No player can have these names. An evening's gains and losses go through the table, which is left with nothing.
TABLE, KITTY, OUTSIDE = "--table", "--kitty", "--outside"
_PLAIN_NAMES = {CLUB_ACCOUNT: "(the club)", TABLE: "(the table)", KITTY: "(the kitty)", OUTSIDE: "(outside)"}

Kind = Literal[
    "games", "penalty", "bonus", "yakitori", "bust", "chips", "cost", "costs", "fee", "rounding",
    "bet", "charge", "credit", "payment", "spent", "deposit",
]  # fmt: skip


class Posting(Struct, frozen=True, gc=False):
    """So many thousandths of a unit come off the `debit` account, and go to the `credit` account.

    A member whose account is above 0 is owed that much, so a payment is a credit to its payer. The `note` is someone's
    own words, and `entry` the id of the event that has them. Some postings are for so many `points` in some `games`.
    """

    date: Day
    kind: Kind
    debit: str
    credit: str
    amount: int
    unit: str
    note: str = ""
    entry: str = ""
    points: int = 0
    games: Sequence[int] = ()

    def change_for(self, account: str) -> int:
        return self.amount * ((account == self.credit) - (account == self.debit))


def plain_name(account: str) -> str:
    """Return an account's name as JSON and spreadsheets have it, in any language."""
    return _PLAIN_NAMES.get(account, account)


def balances(postings: Iterable[Posting]) -> dict[str, int]:
    """Return what each member, and the club, is owed. A debt is negative."""
    totals: dict[str, int] = {}
    for posting in postings:
        totals[posting.credit] = totals.get(posting.credit, 0) + posting.amount
        totals[posting.debit] = totals.get(posting.debit, 0) - posting.amount
    for account in (TABLE, KITTY, OUTSIDE):
        totals.pop(account, None)
    return totals


def cash_in(posting: Posting) -> int:
    """Return what a posting puts into the kitty. Cash that the club is paid comes off what it is owed."""
    return -posting.change_for(CLUB_ACCOUNT) if posting.kind == "payment" else posting.change_for(KITTY)


def income_by_reason(postings: Iterable[Posting]) -> list[tuple[Kind, str, int]]:
    """Return the club's income and, negative, its spending, each by kind and by the words given, largest first.

    A charge counts when it is made. So these add up to the kitty's cash and what the club is still owed.
    """
    totals: dict[tuple[Kind, str], tuple[Kind, str, int]] = {}
    for posting in postings:
        if posting.kind != "payment" and (gain := posting.change_for(CLUB_ACCOUNT) + posting.change_for(KITTY)):
            note = "" if posting.kind in ("penalty", "bonus") else posting.note
            kind, note, total = totals.get((posting.kind, fold(note)), (posting.kind, note, 0))
            totals[kind, fold(note)] = kind, note, total + gain
    return sorted((row for row in totals.values() if row[2]), key=lambda row: (row[2] < 0, -abs(row[2]), row))
