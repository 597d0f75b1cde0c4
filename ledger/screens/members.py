"""The members, and one member's results and statistics."""

from collections.abc import Iterator

from ledger.book.queries import Ledger
from ledger.club import commands
from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.club.standings import Standing, Standings
from ledger.core.figures import decimal
from ledger.core.language import _, all_of, ordinal
from ledger.core.people import find_member
from ledger.screens import club_forms as forms
from ledger.screens.blocks import say
from ledger.screens.forms import form, named
from ledger.screens.lists import Paged, Query, member_search, members_asked, player_link
from ledger.screens.parts import Actions, Cell, Fold, Headline, Part, Row, Rows, Screen, link, menu, seen
from ledger.screens.standings import chart, period_tabs
from ledger.screens.wording import facts
from ledger.views.blocks import Text, quiet
from ledger.views.club import members as member_views
from ledger.views.club import standings as standings_views
from ledger.views.club import statistics as statistics_views
from ledger.views.club.total import Line, lines_of

_LATEST = 8  # games
_MOST_RIVALS = 12


def members(ledger: Ledger, query: Query) -> Screen:
    listed = member_views.members(ledger.roster, ledger.games_played(), ledger.guests(), ledger.left())
    wanted = members_asked(ledger, query)
    found = (member for member in listed if wanted is None or member["player"] in wanted)
    page = Paged(sorted(found, key=lambda member: member["left"]), query, "members")
    rows = [
        Row(
            member["player"],
            facts(
                standings_views.games_of(4, member["games"]),
                _("also {names}", names=all_of(member["aliases"])) if member["aliases"] else "",
                member_views.remark(member),
            ),
            action=player_link(member["player"]),
        )
        for member in page.items
    ]
    parts = [*member_search(query, len(listed)), Rows(rows, names=True), *page.end]
    if not listed:
        parts += say(Text(_("The club has no members yet.")))
    return Screen(_("Members"), None, [*parts, Actions([form(commands.AddMembers)], "list")], seen(ledger), "members")


def player(ledger: Ledger, typed: str, query: Query) -> Screen:
    name = find_member(typed, ledger.roster)
    period, period_links = period_tabs(ledger, query, "player", name)
    links = Actions([link(_("Statistics"), "player", name, "statistics"), link(_("Statement"), "statement", name)])
    first, *rest = results(ledger, name, period, query, "player", name)
    changes = [*forms.adjustments(named([name]), "standings_only", "date"), *forms.member(name, name in ledger.left())]
    parts = [period_links, first, links, *rest, Fold(_("Penalties, names and membership"), [menu(changes)])]
    return Screen(name, link(_("Members"), "members"), parts, seen(ledger), "members")


def results(ledger: Ledger, name: str, period: Period, query: Query, *steps: object) -> Iterator[Part]:
    """Show a player's place among four and among three, each with the games and penalties that make up their total."""
    own = [
        (table, rank, row)
        for table in ledger.standings(period, as_played=True)
        for rank, row in standings_views.with_ranks(table.players)
        if row.player == name
    ]
    for table, rank, row in own:
        yield from _place(table, rank, row, period)
        page = Paged(reversed(lines_of(row, period)), {"shown": str(_LATEST), **query}, *steps)
        yield Rows([_line_row(line, period.ranking) for line in page.items], _("Latest games"))
        yield from page.end
    if not own:
        yield from say(Text(_("{player} has finished no game here.", player=name)))


def _place(table: Standings, rank: str, row: Standing, period: Period) -> Iterator[Part]:
    caption = facts(
        _("Rank {rank} of {count}", rank=rank, count=len(table.players)) if row.rank else _("Not ranked"),
        standings_views.games_of(table.seats, row.games),
    )
    cells = [Cell(ordinal(place), str(count)) for place, count in enumerate(row.places, 1)]
    if row.games:
        cells.append(Cell(_("Average"), standings_views.measure(row, Ranking("place"))))
    yield Headline(caption, "", decimal(row.points, "+"), cells)
    if measure := standings_views.measure(row, period.ranking):
        header = standings_views.measure_header(period.ranking)
        yield from say(quiet(_("{measure}: {figure}", measure=header, figure=measure)))
    if row.games > 1:
        yield from say(chart(table, period, [row]))


def statistics(ledger: Ledger, typed: str) -> Screen:
    name, parts = find_member(typed, ledger.roster), list[Part]()
    for record, rating in ledger.remembered(("statistics", name), lambda: ledger.statistics(name, Period())):
        games = standings_views.games_of(len(record.places), sum(record.places))
        figures = [Row(label, rests_on, figure) for label, figure, rests_on in statistics_views.figures(record, rating)]
        best = [
            Row(win.worth, statistics_views.where(win), str(win.points), action=link("", "game", win.game, "log"))
            for win in record.best
        ]
        rivals = [
            Row(
                other,
                _("ahead in {ahead} of {games}", ahead=row.ahead, games=standings_views.games_of(4, row.games)),
                decimal(row.margin, "+"),
                action=player_link(other),
            )
            for other, row in statistics_views.most_met(record)[:_MOST_RIVALS]
        ]
        parts += [Rows(figures, games), *say(*statistics_views.without_hands(record))]
        parts += [Rows(best, _("Best hands")), Rows(rivals, _("Against"), names=True)]
    parts = parts or say(Text(_("{player} has finished no game here.", player=name)))
    return Screen(name, player_link(name), parts, seen(ledger), "members")


def _line_row(line: Line, ranking: Ranking) -> Row:
    title = _("Game {game}", game=line.game) if line.game else ""
    note = facts(line.date, title, _("counts") if ranking.games and line.counted else "")
    return Row(
        line.description, note, decimal(line.points, "+"), action=link(title, "game", line.game) if title else None
    )
