"""The forms for the club's money, members and seasons."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.club import commands
from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.core.event import Day
from ledger.core.figures import decimal
from ledger.core.language import _
from ledger.game.events import Payment
from ledger.money.settling import is_real
from ledger.money.terms import Terms
from ledger.screens.game_forms import named
from ledger.screens.parts import Action, Field, Option, command_button
from ledger.views.money.amounts import Money, account_json


def terms(now: Terms) -> Iterator[Field]:
    yield Field("terms.rate", _("What one point is worth"), "amount", _typed(now.rate))
    yield Field("terms.unit", _("Unit, such as yen"), "text", now.unit)
    extras = (
        ("chip", _("What one chip is worth"), now.chip),
        ("yakitori", _("Yakitori, in points"), now.yakitori),
        ("bust", _("Bust bonus, in points"), now.bust),
        ("step", _("Round to"), now.step),
    )
    for name, label, own in extras:
        yield Field(f"terms.{name}", label, "amount", _typed(own), optional=True)


def evening(date: Day, now: Terms, players: Sequence[str]) -> list[Action]:
    command, costs, chips = commands.Settle(date), dict(now.costs), dict(now.chips)
    cost_fields = [
        Field("costs", name, "amount", _typed(costs.get(name, 0)), optional=True, joins="pair", of=name)
        for name in dict.fromkeys((*players, *costs))
    ]
    chip_fields = [
        Field("terms.chip", _("What one chip is worth"), "amount", _typed(now.chip)),
        *(
            Field("chips", name, "whole", str(chips.get(name, 0)), signed=True, joins="pair", of=name)
            for name in dict.fromkeys((*players, *chips))
        ),
    ]
    return [
        command_button(_("Rate"), command, fields=list(terms(now))),
        command_button(
            _("Costs"), command, fields=cost_fields, note=_("What someone paid for everyone. 0 takes it away.")
        ),
        command_button(_("Chips"), command, fields=chip_fields, note=_("Each player's gain or loss.")),
        *adjustments(named(players), date),
    ]


def adjustments(players: Sequence[Option], date: Day | None = None) -> list[Action]:
    fields = [
        Field("player", _("Player"), "choice", options=players),
        Field("points", _("Points"), "amount"),
        Field("standings_only", _("Only in the standings, and not money"), "check", False),
    ]
    if not date:
        fields.append(Field("date", _("Date, if it is not the last evening"), "date", optional=True))
    return [
        command_button(_("Penalty"), commands.Adjust("penalty", "", 0, date=date), fields=fields),
        command_button(_("Bonus"), commands.Adjust("bonus", "", 0, date=date), fields=fields),
    ]


def paying(transfers: Iterable[Payment], unit: str, date: Day | None = None) -> list[Action]:
    """One for each transfer. The amount can be changed, for a part payment."""
    actions = []
    for one in filter(is_real, transfers):
        command = commands.Pay(account_json(one.payer), account_json(one.payee), one.points, date, unit)
        field = Field("amount", _("Amount paid, in {unit}", unit=unit), "amount", _typed(one.points))
        actions.append(command_button(Money.fitting(unit, [one.points]).transfer(one), command, fields=[field]))
    return actions


def any_payment(members: Sequence[Option]) -> Action:
    fields = [
        Field("payer", _("Who paid"), "name", options=members),
        Field("payee", _("Whom"), "name", options=members),
        Field("amount", _("Amount"), "amount"),
    ]
    return command_button(_("Another payment"), commands.Pay("", "", 0), fields=fields)


def member(name: str, others: Sequence[Option]) -> list[Action]:
    into = Field("into", _("{name} is the same person as", name=name), "name", options=others)
    until = Field("until", _("Until, if they have joined since"), "date", optional=True)
    return [
        command_button(_("Rename"), commands.RenameMember(name, ""), fields=[Field("name", _("New name"), "text")]),
        command_button(
            _("Add an alias"), commands.AddAlias(name, ""), fields=[Field("alias", _("Also known as"), "text")]
        ),
        command_button(_("Merge into another member"), commands.MergeMembers(name, ""), fields=[into]),
        command_button(_("Mark as a guest"), commands.MarkGuest(name), fields=[until]),
    ]


def new_member() -> Action:
    return command_button(
        _("Add a member"), commands.AddMembers(()), fields=[Field("names", _("Name"), "text", joins="item")]
    )


def season(own: Period | None) -> Action:
    now = own.ranking if own else Ranking()
    fields = [
        Field("first", _("First day"), "date", own.first if own else ""),
        Field("last", _("Last day"), "date", own.last if own else ""),
        ranking(now),
        Field("least", _("Games that it takes to be ranked"), "whole", str(now.least)),
        Field("guests", _("Guests count"), "check", now.guests),
    ]
    if own:
        return command_button(_("Change the season"), commands.NameSeason(own.name), fields=fields)
    return command_button(
        _("Name a season"), commands.NameSeason(""), fields=[Field("name", _("Name"), "text"), *fields]
    )


def ranking(now: Ranking) -> Field:
    ways = [Ranking("total"), Ranking("average"), Ranking("place")]
    ways += [Ranking("best", games) for games in range(2, 21)] + [Ranking("streak", games) for games in range(2, 11)]
    titles = {way.spelled: way.title for way in (*ways, now)}
    return Field("rank", _("Ranked by"), "choice", now.spelled, [Option(*way) for way in titles.items()])


def _typed(thousandths: int) -> str:
    return decimal(thousandths, places=0) if thousandths else ""
