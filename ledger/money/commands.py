"""The commands that price and settle evenings, charge members and record payments. Amounts are in thousandths."""

from typing import Annotated, Literal

from ledger.club.commands import MOST_NAMES, Evening
from ledger.core.command import SETTLING, Argument, Command, Option, Verb
from ledger.core.event import Day
from ledger.core.figures import thousandths
from ledger.core.language import _
from ledger.core.players import Figures, Players
from ledger.core.spelling import Amount, Chips, Name, OwnWords, paired, write_amount

Paid = Annotated[bool, Option(_("Record that all these transfers were made."))]
NewUnit = Annotated[bool, Option(_("Keep accounts in this unit too, apart from the club's others."))]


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
    fee: Annotated[
        Amount | None, Option(_("Paid to the club for each game, from every seat."), _("Fee from every seat"))
    ] = None
    top_fee: Annotated[
        Amount | None, Option(_("Paid to the club for each game, by its winner."), _("Fee from the winner"))
    ] = None
    round: Annotated[
        Amount | None, Option(_("Round each balance to this; else 0.01, or whole yen."), _("Round to"))
    ] = None
    new_unit: NewUnit = False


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
        Chips | None, Option(_("The chips that each player won or lost. They replace any before; `none` for none."))
    ] = None
    costs: Annotated[
        Figures,
        paired("PLAYER=AMOUNT", thousandths, write_amount, "amount"),
        Option(_("What a player paid for everyone, in all. It replaces any before."), name="cost"),
    ] = ()
    paid: Paid = False
    on: Annotated[Day | None, Option(_("With --paid, the day that they were handed over; else today."))] = None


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
    first: Annotated[Day | None, Option(_("The first evening of the period that it is for."), name="from")] = None
    last: Annotated[Day | None, Option(_("The last evening of that period."), name="to")] = None
    season: Annotated[str | None, Option(_("The season that it is for."), metavar="NAME")] = None
    unit: Annotated[str | None, Option(_("What AMOUNT is in, where the payer owes in several."), metavar="WORD")] = None
    on: Annotated[
        Day | None, Option(_("The day that it was handed over; else today."), _("Handed over on, if not today"))
    ] = None
    note: Annotated[str | None, Option(_("A note such as `bank transfer`."), _("Note, if any"))] = None


class Post(Command, frozen=True, kw_only=True):
    """The options of an entry in the journal that no game gives."""

    reason: Annotated[OwnWords, Option(_("What it is for, such as `dues`."), _("What it is for"), required=True)] = ""
    date: Annotated[
        Day | None, Option(_("The day that it counts from; else today."), _("Date, if it is not today"))
    ] = None
    unit: Annotated[str | None, Option(_("What AMOUNT is in; else the club's unit."), metavar="WORD")] = None
    new_unit: NewUnit = False


class ForMembers(Post, frozen=True):
    players: Annotated[Players, Argument("PLAYER", least=0, most=MOST_NAMES)]
    amount: Annotated[Amount, Argument("AMOUNT", _("Amount, for each"))]
    everyone: Annotated[
        bool, Option(_("For every member but guests and those who have left."), _("Every member, but no guests"))
    ] = False


class Charge(ForMembers, frozen=True):
    verb = Verb(
        "charge",
        _("Charge dues, a side bet or another debt."),
        "charge aki ben 1000 --reason dues",
        [_("Each PLAYER owes the AMOUNT. It changes no standings.")],
        SETTLING,
        _("Charge dues"),
    )
    to: Annotated[Name | None, Option(_("Who is owed it; else the club."), _("Who is owed it"))] = None


class Credit(ForMembers, frozen=True):
    verb = Verb(
        "credit",
        _("Credit a prize, an outlay or a write-off."),
        "credit aki 3000 --reason prize",
        [_("The club owes each PLAYER the AMOUNT. It changes no standings.")],
        SETTLING,
        _("Prize, outlay or write-off"),
    )


class MoveCash(Post, frozen=True):
    amount: Annotated[Amount, Argument("AMOUNT", _("Amount"))]


class Spend(MoveCash, frozen=True):
    verb = Verb(
        "spend",
        _("Record cash that left the kitty."),
        "spend 600 --reason room",
        [_("For cash that goes to a member, use `credit` and `pay`.")],
        SETTLING,
        _("Spend from the kitty"),
    )


class Deposit(MoveCash, frozen=True):
    verb = Verb(
        "deposit",
        _("Record cash that came into the kitty from outside."),
        'deposit 5000 --reason "opening balance"',
        [_("For cash from a member, use `charge` and `pay`.")],
        SETTLING,
        _("Put cash into the kitty"),
    )


class SetTerms(ChangeTerms, frozen=True):
    verb = Verb(
        "terms",
        _("Show or set the club's rate, unit, fees and extras."),
        "terms --rate 50 --unit yen --round 10",
        [_("They hold for every evening that has not been settled or paid yet.")],
        SETTLING,
        _("The club's rate"),
    )
    starts_a_ledger = True
    through: Annotated[
        Literal["club", "players"] | None,
        Option(_("Whether everyone settles with the treasurer, or with each other."), _("Who is paid")),
    ] = None
    show_money: Annotated[
        bool | None,
        Option(
            _("Let the watcher's link show the accounts."),
            _("Watchers see everyone's money"),
            opposite=_("Keep money off the watcher's link, as it is at first."),
        ),
    ] = None


class SettleAccounts(Command, frozen=True):
    """Post the accounts to a `chat`, or record their transfers as `paid`: all, or only the `player`'s."""

    verb = Verb("accounts")
    may_only_look = True
    player: Annotated[Name | None, Argument("PLAYER")] = None
    first: Annotated[Day | None, Option(None, name="from")] = None
    last: Annotated[Day | None, Option(None, name="to")] = None
    chat: Annotated[bool, Option(None)] = False
    paid: Paid = False
