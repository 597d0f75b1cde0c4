"""The treasurer's screens and forms: an evening's settlement, the accounts, the kitty and a statement."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.club.period import Period
from ledger.core import clock
from ledger.core.command import Command
from ledger.core.event import Day
from ledger.core.language import _, pgettext
from ledger.core.spelling import write_amount
from ledger.money import commands
from ledger.money.accounts import Due
from ledger.money.amounts import CLUB_ACCOUNT, Money
from ledger.money.journal import plain_name
from ledger.money.statement import statements
from ledger.money.terms import Terms, club_terms, is_settled
from ledger.money.treasury import Treasury, balances_in
from ledger.screens.club_forms import adjustments
from ledger.screens.downloads import JOURNALS
from ledger.screens.forms import form, members, named
from ledger.screens.parts import (
    Action,
    Actions,
    Download,
    Field,
    Option,
    Part,
    Screen,
    command_button,
    render_blocks,
    route,
    seen,
)
from ledger.screens.periods import DATES, period_asked
from ledger.views.blocks import Text, quiet
from ledger.views.money import accounts as account_views
from ledger.views.money import settlement
from ledger.views.money import statement as statement_views
from ledger.views.money.amounts import head_line

_LATEST_CASH = 100  # lines
_BACK = Action(_("Accounts"), route="accounts")


def settling(ledger: Ledger, date: Day) -> list[Part]:
    """Return the part of an evening's screen that is about its money."""
    club = ledger.club()
    treasury = Treasury(ledger)
    settled, questions = treasury.settlement(club, date), treasury.questions(club, Period(date, date))
    evening, due = settled.evening, settled.due
    if not (settled.postings or settled.paid or evening.terms.chips or evening.terms.costs):
        if ledger.seals(Period(date, date)):
            return list(render_blocks([Text(_("No game of {date} counts as money.", date=date))]))
        return list(render_blocks([Text(_("No game was finished on {date}.", date=date))]))
    changes = _evening_forms(date, evening.terms, list(evening.played))
    if not club_terms(club).priced:
        changes.insert(0, replace(_terms_form(commands.SetTerms, club_terms(club)), primary=True))
    if not is_settled(club, date) or (evening.terms.priced and not evening.terms.fixed):
        changes.append(command_button(commands.Settle(date), title=_("Keep these terms")))
    paying = [] if questions else _paying(due, None if due.netted else date)
    return [
        *render_blocks([*account_views.questions(questions), *settlement.settlement(settled)]),
        _mark_as_paid(paying, commands.Settle(date, paid=True)),
        Actions(changes),
    ]


def accounts(ledger: Ledger, query: Mapping[str, str]) -> Screen:
    club = ledger.club()
    if on := query.get("on"):
        day = clock.read_day(on)
        then = account_views.as_they_stood(balances_in(Treasury(ledger, day).accounts(club), Period()), day)
        return Screen(_("Accounts"), _BACK, list(render_blocks(then)), seen(ledger))
    treasury, terms, known = Treasury(ledger), club_terms(club), members(ledger)
    by_unit = balances_in(treasury.accounts(club), Period())
    questions = treasury.questions(club, Period())
    paying = [] if questions else [action for unit in by_unit for action in _paying(unit.due)]
    current = named(sorted(option.value for option in known))
    sides = [Option(plain_name(CLUB_ACCOUNT), _("(the club)")), *named(ledger.roster.members)]
    entries = [
        _for_members(commands.Charge, current),
        _for_members(commands.Credit, current),
        form(commands.Pay, choices={"payer": [*sides[1:], sides[0]], "payee": sides}),
        _side_bet(known),
    ]
    views = [
        Action(_("The kitty"), route="kitty"),
        Action(_("Balances on a day"), route="accounts", fields=[Field("on", _("At the end of"), "date")]),
    ]
    parts = [
        *render_blocks([*account_views.questions(questions), *account_views.accounts(by_unit, Period())], "player"),
        Actions([*entries, *views]),
        _mark_as_paid(paying, commands.SettleAccounts(paid=True)),
        *render_blocks([quiet(_("The club's rate, for evenings without their own: {terms}.", terms=terms.describe()))]),
        Actions([_terms_form(commands.SetTerms, terms), _settings_form(terms)]),
        *render_blocks([quiet(head_line(ledger.head_hash()))]),
    ]
    return Screen(_("Accounts"), Action(pgettext("a list", "Games"), route=""), parts, seen(ledger))


def kitty(ledger: Ledger, query: Mapping[str, str]) -> Screen:
    period, asked = period_asked(ledger, query), {key: query.get(key, "") for key in ("from", "to", "season")}
    by_unit = Treasury(ledger).accounts(ledger.club())
    actions = [form(commands.Spend), form(commands.Deposit), Action(_("Another period"), route="kitty", fields=DATES)]
    parts = [
        *render_blocks([quiet(period.title)] if period.is_limited else []),
        *render_blocks(statement_views.income_and_spending(by_unit, period)),
        Actions(actions),
        *(Download(_("Save {file}", file=name), route(name, **asked), name) for name in JOURNALS),
        *render_blocks(statement_views.cash_book(by_unit, period, _LATEST_CASH)),
    ]
    return Screen(_("The kitty"), _BACK, parts, seen(ledger))


def statement(ledger: Ledger, name: str) -> Iterator[Part]:
    """Yield the part of a member's screen that is about their money."""
    club = ledger.club()
    by_unit = Treasury(ledger).accounts(club)
    own = [balances.of(name) for balances in balances_in(by_unit, Period())]
    yield from render_blocks(statement_views.statement(name, statements(name, by_unit, ledger, club), Period(), own))
    yield _mark_as_paid([action for balances in own for action in _paying(balances.due)])
    charge = form(commands.Charge, "amount", "date", title=_("Charge"), players=(name,))
    yield Actions([charge, form(commands.Credit, "amount", "date", players=(name,))])


def _terms_form(kind: type[commands.ChangeTerms], now: Terms, **more: Any) -> Action:
    figures = {"rate": now.rate, "unit": now.unit, "chip_value": now.chip, "yakitori": now.yakitori}
    figures |= {"bust_bonus": now.bust, "fee": now.fee, "top_fee": now.top_fee, "round": now.step}
    action = form(kind, *figures, now=figures, **more)
    rate, *others = action.fields
    return replace(action, fields=[replace(rate, optional=False, value=write_amount(now.rate)), *others])


def _settings_form(now: Terms) -> Action:
    ways = [
        Option("players", _("The players pay each other")),
        Option("club", _("Everyone settles with the treasurer")),
    ]
    settings = {"through": now.through, "show_money": now.public}
    return form(commands.SetTerms, *settings, title=_("Paying and privacy"), now=settings, choices={"through": ways})


def _evening_forms(date: Day, now: Terms, players: Sequence[str]) -> list[Action]:
    own: dict[str, Any] = {"date": date, "names": named(players)}
    own["now"] = {"costs": now.costs, "chips": now.chips, "chip_value": now.chip}
    chips = form(commands.Settle, "chip_value", "chips", title=_("Chips"), note=_("Each player's gain or loss."), **own)
    return [
        _terms_form(commands.Settle, now, title=_("Rate for this evening only"), date=date),
        form(
            commands.Settle,
            "costs",
            title=_("Costs"),
            note=_("What someone paid for everyone. 0 takes it away."),
            **own,
        ),
        chips,
        _side_bet(named(players), date=date),
        *adjustments(named(players), "standings_only", date=date),
    ]


def _for_members(kind: type[commands.ForMembers], current: Sequence[Option]) -> Action:
    ticks = [Field("players", member.label, "check", False, joins="item", of=member.value) for member in current]
    action = form(kind, "amount", "date", "everyone")
    amount, date, everyone, reason = action.fields
    return replace(action, fields=[amount, reason, date, everyone, *ticks])


def _side_bet(known: Sequence[Option], **given: Any) -> Action:
    loser = Field("players", _("Who owes it"), "name", options=known, joins="item")
    action = form(commands.Charge, loser, "to", "amount", title=_("Side bet"), names=known, **given)
    return replace(action, fields=[replace(field, optional=False) for field in action.fields])


def _paying(due: Due, date: Day | None = None) -> list[Action]:
    """Make a button for each transfer. Its amount can be changed, for a part payment."""
    return [
        form(
            commands.Pay,
            Field("amount", _("Amount paid, in {unit}", unit=due.unit), "amount", write_amount(transfer.points)),
            "on",
            "note",
            title=Money.fitting(due.unit, [transfer.points]).transfer(transfer),
            payer=plain_name(transfer.payer),
            payee=plain_name(transfer.payee),
            date=date,
            unit=due.unit,
        )
        for transfer in due.transfers
    ]


def _mark_as_paid(paying: list[Action], pay_all: Command | None = None) -> Actions:
    if pay_all and len(paying) > 1:
        paying = [*paying, command_button(pay_all, title=_("All of these are paid"), primary=True)]
    return Actions(paying, "list", _("Mark as paid"))
