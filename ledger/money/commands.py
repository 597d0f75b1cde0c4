"""The commands that price and settle evenings, and record payments. Amounts and points are in thousandths."""

from typing import Annotated

from ledger.club.commands import Evening
from ledger.core.command import SETTLING, Argument, Command, Option, Verb
from ledger.core.event import Day
from ledger.core.figures import thousandths, whole
from ledger.core.language import _
from ledger.core.players import Figures
from ledger.core.spelling import Amount, Name, paired, write_amount

Paid = Annotated[bool, Option(_("Record that all these transfers were made."))]


class ChangeTerms(Command, frozen=True, kw_only=True):
    """The options that change terms. Whatever is left out stays as it is."""

    rate: Annotated[Amount | None, Option(_("What one point is worth."), _("What one point is worth"))] = None
    unit: Annotated[str | None, Option(_("What the amounts are in."), _("Unit, such as yen"), "WORD")] = None
    chip_value: Annotated[Amount | None, Option(_("What one chip is worth."), _("What one chip is worth"))] = None
    yakitori: Annotated[
        Amount | None,
        Option(_("Paid for winning no hand in a game, to those who won one."), _("Yakitori, in points"), "POINTS"),
    ] = None
    bust_bonus: Annotated[
        Amount | None, Option(_("Paid for going bust, to whoever caused it."), _("Bust bonus, in points"), "POINTS")
    ] = None
    round: Annotated[
        Amount | None, Option(_("Round each balance to this; else 0.01, or whole yen."), _("Round to"))
    ] = None


class Settle(ChangeTerms, frozen=True):
    verb = Verb(
        "settle",
        _("Close an evening: each balance, and who pays whom."),
        "settle --rate 50 --unit yen --cost aki=2400",
        [_("The evening keeps these terms from now on, and its payments are allowed for. `terms` sets the club's.")],
        SETTLING,
    )
    may_only_look = True
    date: Evening = None
    chips: Annotated[
        Figures,
        paired("PLAYER=N", whole, str, "whole", commas=True),
        Option(_("The chips that each player won or lost."), metavar="A=N,B=N"),
    ] = ()
    costs: Annotated[
        Figures,
        paired("PLAYER=AMOUNT", thousandths, write_amount, "amount"),
        Option(_("What a player paid for everyone, in all. It replaces any before."), name="cost"),
    ] = ()
    paid: Paid = False


class Pay(Command, frozen=True):
    verb = Verb(
        "pay",
        _("Record a payment."),
        "pay ben aki 12.5",
        [_("The club's own account is called `club`.")],
        SETTLING,
        _("Another payment"),
    )
    payer: Annotated[Name, Argument("FROM", _("Who paid"))]
    payee: Annotated[Name, Argument("TO", _("Whom"))]
    amount: Annotated[Amount, Argument("AMOUNT", _("Amount"))]
    date: Annotated[Day | None, Option(_("The evening that it is for; else it pays the oldest debts first."))] = None
    unit: Annotated[str | None, Option(_("What AMOUNT is in, where the payer owes in several."), metavar="WORD")] = None


class SetTerms(ChangeTerms, frozen=True):
    verb = Verb(
        "terms",
        _("Show or set the club's rate, unit and extras."),
        "terms --rate 50 --unit yen --round 10",
        [_("They hold for every evening that has not been settled or paid yet.")],
        SETTLING,
        _("The club's rate"),
    )
    starts_a_ledger = True


class SettleAccounts(Command, frozen=True):
    """Post the accounts to a `chat`, or record their transfers as `paid`: all, or only the `player`'s."""

    verb = Verb("accounts")
    may_only_look = True
    player: Annotated[Name | None, Argument("PLAYER")] = None
    first: Annotated[Day | None, Option(None, name="from")] = None
    last: Annotated[Day | None, Option(None, name="to")] = None
    chat: Annotated[bool, Option(None)] = False
    paid: Paid = False
