"""The lists of members and of seasons."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from ledger.club.period import Period
from ledger.club.roster import Roster
from ledger.game.events import Summary
from ledger.language import _
from ledger.views.blocks import Block, Table, Text


class Member(TypedDict):
    player: str
    games: int
    aliases: list[str]


def members(roster: Roster, finished: Iterable[Summary]) -> list[Member]:
    games = Counter(roster.name(player) for summary in finished for player in summary.players)
    return [Member(player=name, games=games[name], aliases=aliases) for name, aliases in roster.aliases().items()]


def members_table(listed: Sequence[Member]) -> Block:
    if not listed:
        return Text(_("The club has no members yet."))
    rows = [(member["player"], str(member["games"]), ", ".join(member["aliases"])) for member in listed]
    return Table((_("Member"), _("Games"), _("Also known as")), "<><", rows, keys=[row[0] for row in rows])


def seasons_table(periods: Sequence[Period]) -> Block:
    if not periods:
        return Text(_("No season has been named."))
    return Table((_("Season"), _("First"), _("Last")), "<<<", [(one.name, one.first, one.last) for one in periods])


def seasons_json(periods: Sequence[Period]) -> dict[str, Any]:
    return {"seasons": [{"name": one.name, "first": one.first, "last": one.last} for one in periods]}
