"""The treasurer's forms."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ledger.core.event import Day
from ledger.core.language import Wording, _
from ledger.core.spelling import write_amount
from ledger.game.events import Payment
from ledger.money import commands
from ledger.money.amounts import CLUB_ACCOUNT, unit_name
from ledger.money.journal import plain_name
from ledger.money.terms import Terms
from ledger.screens.club_forms import adjustments
from ledger.screens.forms import form, named
from ledger.screens.parts import Action, Field, Option


def terms(kind: type[commands.ChangeTerms], now: Terms, **more: Any) -> Action:
    figures = {"rate": now.rate, "unit": now.unit, "chip_value": now.chip, "yakitori": now.yakitori}
    figures |= {"bust_bonus": now.bust, "fee": now.fee, "top_fee": now.top_fee, "round": now.step}
    action = form(kind, *figures, now=figures, **more)
    rate, *others = action.fields
    return replace(action, fields=[replace(rate, optional=False, value=write_amount(now.rate)), *others])


def settings(now: Terms) -> Action:
    ways = [
        Option("players", _("The players pay each other")),
        Option("club", _("Everyone settles with the treasurer")),
    ]
    chosen = {"through": now.through, "show_money": now.public}
    return form(commands.SetTerms, *chosen, title=_("Paying and privacy"), now=chosen, choices={"through": ways})


def of_an_evening(date: Day, now: Terms, players: Sequence[str]) -> list[Action]:
    own: dict[str, Any] = {"date": date, "names": named(players)}
    own["now"] = {"costs": now.costs, "chips": now.chips, "chip_value": now.chip}
    costs = _("What someone paid for everyone. 0 takes it away.")
    return [
        form(commands.Settle, "costs", title=_("Costs"), note=costs, **own),
        form(commands.Settle, "chip_value", "chips", title=_("Chips"), note=_("Each player's gain or loss."), **own),
        side_bet(named(players), date=date),
        *adjustments(named(players), "standings_only", date=date),
        terms(commands.Settle, now, title=_("Rate for this evening only"), date=date),
    ]


def for_members(kind: type[commands.ForMembers]) -> Action:
    action = form(kind, "amount", "date", "everyone")
    amount, date, everyone, reason = action.fields
    chosen = Field("players", _("Or these members"), "names", [], optional=True)
    return replace(action, fields=[amount, reason, everyone, chosen, replace(date, rare=True)])


def side_bet(known: Sequence[Option], **given: Any) -> Action:
    loser = Field("players", _("Who owes it"), "name", options=known, joins="item")
    action = form(commands.Charge, loser, "to", "amount", title=_("Side bet"), names=known, **given)
    return replace(action, fields=[replace(field, optional=False) for field in action.fields])


def any_payment(known: Sequence[Option]) -> Action:
    return form(commands.Pay, names=[Option(plain_name(CLUB_ACCOUNT), _("(the club)")), *known])


def payment(transfer: Payment, unit: str, date: Day | None) -> commands.Pay:
    return commands.Pay(plain_name(transfer.payer), plain_name(transfer.payee), transfer.points, date, unit=unit)


def part_payment(whole: commands.Pay, title: Wording) -> Action:
    """Make the form for a payment whose amount, day or note is to be given."""
    unit = whole.unit or ""
    amount = Field("amount", _("Amount paid, in {unit}", unit=unit_name(unit)), "amount", write_amount(whole.amount))
    return replace(form(commands.Pay, amount, "on", "note", title=title), commands=[whole])
