"""The lists of members and of seasons."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypedDict

from ledger.club.period import LATEST, Period
from ledger.core.event import Day
from ledger.core.language import Wording, _, joined
from ledger.core.roster import Roster
from ledger.views.blocks import Block, Table, Text


class Member(TypedDict):
    player: str
    games: int
    aliases: list[str]
    guest: bool
    guest_until: Day | None
    left: bool


def members(roster: Roster, games: Mapping[str, int], guests: Mapping[str, Day], left: Collection[str]) -> list[Member]:
    until = {name: day for name, day in guests.items() if day != LATEST}
    return [
        Member(
            player=name,
            games=games.get(name, 0),
            aliases=aliases,
            guest=name in guests,
            guest_until=until.get(name),
            left=name in left,
        )
        for name, aliases in roster.aliases().items()
    ]


def members_table(listed: Sequence[Member]) -> Block:
    if not listed:
        return Text(_("The club has no members yet."))
    rows = [(member["player"], str(member["games"]), ", ".join(member["aliases"]), remark(member)) for member in listed]
    headers = (_("Member"), _("Games"), _("Also known as"), "")
    return Table(headers, "<><<", rows)


def seasons_table(periods: Sequence[Period]) -> Block:
    if not periods:
        return Text(_("No season has been named."))
    rows = [(season.name, season.first, season.last, _remarks(season)) for season in periods]
    return Table((_("Season"), _("First"), _("Last"), ""), "<<<<", rows)


def seasons_json(periods: Sequence[Period]) -> dict[str, Any]:
    return {"seasons": [_season_json(season) for season in periods]}


def _season_json(season: Period) -> dict[str, Any]:
    ranking = {"rank": season.ranking.spelled, "min_games": season.ranking.least, "guests": season.ranking.guests}
    return {"name": season.name, "first": season.first, "last": season.last, **ranking}


def _remarks(season: Period) -> Wording:
    return joined(", ", season.ranking.remarks) if season.ranking.remarks else ""


def remark(member: Member) -> Wording:
    if member["left"]:
        return _("has left")
    if member["guest_until"]:
        return _("guest until {date}", date=member["guest_until"])
    return _("guest") if member["guest"] else ""
