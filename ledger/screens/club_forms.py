"""The forms for the club's penalties, members and seasons."""

from collections.abc import Sequence
from typing import Any

from ledger.club.commands import Bonus, MarkBack, MarkLeft, MemberCommand, NameSeason, Penalty
from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.core.language import _
from ledger.screens.forms import form
from ledger.screens.parts import Action, Option


def adjustments(
    players: Sequence[Option], *asked: str, choices: dict[str, list[Option]] | None = None, **given: Any
) -> list[Action]:
    picked = {"player": players, **(choices or {})}
    return [form(kind, "player", "points", *asked, choices=picked, **given) for kind in (Penalty, Bonus)]


def member(name: str, has_left: bool) -> list[Action]:
    kinds = [kind for kind in MemberCommand.__subclasses__() if kind is not (MarkLeft if has_left else MarkBack)]
    return [form(kind, member=name) for kind in kinds]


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
