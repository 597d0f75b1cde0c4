"""The forms for the club's money, members and seasons."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.club.commands import Bonus, MemberCommand, NameSeason, Penalty
from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.core.event import Day
from ledger.core.language import _
from ledger.core.spelling import write_amount
from ledger.game.events import Payment
from ledger.money.amounts import Money
from ledger.money.commands import ChangeTerms, Pay, Settle
from ledger.money.settling import is_payable
from ledger.money.terms import Terms
from ledger.screens.forms import form, named
from ledger.screens.parts import Action, Field, Option
from ledger.views.money.amounts import account_json


def terms(kind: type[ChangeTerms], now: Terms, **more: Any) -> Action:
    figures = {"rate": now.rate, "unit": now.unit, "chip_value": now.chip, "yakitori": now.yakitori}
    figures |= {"bust_bonus": now.bust, "round": now.step}
    action = form(kind, *figures, now=figures, **more)
    rate, *others = action.fields
    return replace(action, fields=[replace(rate, optional=False), *others])


def evening(date: Day, now: Terms, players: Sequence[str]) -> list[Action]:
    own: dict[str, Any] = {"date": date, "names": named(players)}
    own["now"] = {"costs": now.costs, "chips": dict.fromkeys(players, 0) | dict(now.chips), "chip_value": now.chip}
    return [
        terms(Settle, now, title=_("Rate"), date=date),
        form(Settle, "costs", title=_("Costs"), note=_("What someone paid for everyone. 0 takes it away."), **own),
        form(Settle, "chip_value", "chips", title=_("Chips"), note=_("Each player's gain or loss."), **own),
        *adjustments(named(players), "standings_only", date=date),
    ]


def adjustments(
    players: Sequence[Option], *asked: str, choices: dict[str, list[Option]] | None = None, **given: Any
) -> list[Action]:
    picked = {"player": players, **(choices or {})}
    return [form(kind, "player", "points", *asked, choices=picked, **given) for kind in (Penalty, Bonus)]


def paying(transfers: Iterable[Payment], unit: str, date: Day | None = None) -> list[Action]:
    """Make a button for each transfer. Its amount can be changed, for a part payment."""
    return [
        form(
            Pay,
            Field("amount", _("Amount paid, in {unit}", unit=unit), "amount", write_amount(transfer.points)),
            title=Money.fitting(unit, [transfer.points]).transfer(transfer),
            payer=account_json(transfer.payer),
            payee=account_json(transfer.payee),
            date=date,
            unit=unit,
        )
        for transfer in filter(is_payable, transfers)
    ]


def member(name: str, others: Sequence[Option]) -> list[Action]:
    return [form(kind, names=others, member=name) for kind in MemberCommand.__subclasses__()]


def season(period: Period | None) -> Action:
    ranking = period.ranking if period else Ranking()
    now = {"rank": ranking.spelled, "min_games": ranking.least, "guests": ranking.guests}
    choices = {"rank": rankings(ranking)}
    if not period:
        return form(NameSeason, now=now, choices=choices)
    now |= {"first": period.first, "last": period.last}
    return form(NameSeason, title=_("Change the season"), now=now, choices=choices, name=period.name)


def rankings(now: Ranking) -> list[Option]:
    ways = [Ranking("total"), Ranking("average"), Ranking("place")]
    ways += [Ranking("best", games) for games in range(2, 21)] + [Ranking("streak", games) for games in range(2, 11)]
    return [Option(*way) for way in {way.spelled: way.title for way in (*ways, now)}.items()]
