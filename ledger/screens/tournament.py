"""The screens of a tournament: for its organiser, for its tables, for the wall and for paper."""

from collections.abc import Iterable
from itertools import groupby

import segno
from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.core.language import Wording, _, joined, pgettext
from ledger.core.refusal import Refusal
from ledger.game.wording import describe_fixture
from ledger.scoring.reading import wind_name
from ledger.screens import tournament_forms as forms
from ledger.screens.access import Keys, TableKey
from ledger.screens.countdown import countdown
from ledger.screens.parts import (
    Action,
    Actions,
    Code,
    Countdown,
    Html,
    Part,
    Printing,
    Screen,
    render_blocks,
    route,
    seen,
)
from ledger.screens.visitor import Visitor
from ledger.tournament.rounds import Progress, describe_unsettled, progress, unsettled
from ledger.tournament.standings import TournamentPeriod, tournament_period
from ledger.views import html
from ledger.views.blocks import Block, Table, Text, heading, quiet, warning
from ledger.views.club import standings, total
from ledger.views.game.overview import scoreboard
from ledger.views.scoring import rules
from ledger.views.tournament import overview as views
from ledger.views.tournament import printing
from ledger.views.tournament.seating import seating

_MOST_TABS = 6  # rounds


def tournaments(ledger: Ledger, _query: object) -> Screen:
    listed = [Action(cup.name, views.stage(cup), route("tournament", cup.name)) for cup in ledger.tournaments.values()]
    parts: list[Part] = [Actions([forms.new_tournament(ledger)], "list"), Actions(listed[::-1], "list")]
    if not listed:
        parts += render_blocks([views.tournaments_table({})])
    return Screen(_("Tournaments"), Action(pgettext("a list", "Games"), route="games"), parts, seen(ledger))


class TournamentScreens:
    """One tournament's screens. A `round_` of None is the last that was seated, or on paper, all of them."""

    def __init__(self, visitor: Visitor, name: str) -> None:
        self._ledger, self._keeper = visitor.ledger, visitor.access.keeper
        self._tournament = self._ledger.tournament(name)

    def main(self, round_: int | None) -> Screen:
        tournament, ledger = self._tournament, self._ledger
        tables = progress(ledger, tournament, round_ or tournament.round)
        parts: list[Part] = [self._tabs("")]
        if not tournament.round:
            parts += render_blocks([quiet(tournament.setup.what_happened()), Text(views.describe_field(tournament))])
        elif round_ in (None, tournament.round):
            timer = tournament.timer(tournament.round, 0, ledger.stamp.at)
            parts += [*self._countdowns(), Actions(forms.timing(tournament, timer), "tabs")]
        begun, settled = any(table.game for table in tables), all(table.state == "finished" for table in tables)
        title = _("Round {round} of {rounds}", round=round_ or tournament.round, rounds=tournament.setup.rounds)
        listed = Actions([self._table_link(table) for table in tables], "list", title)
        next_steps = Actions(list(forms.rounds(ledger, tournament, begun, settled)))
        if round_ not in (None, tournament.round):
            parts.append(listed)
        else:
            parts += [next_steps, listed] if settled else [listed, next_steps]
        parts.append(self._rounds("", round_ or tournament.round, tournament.round))
        if tournament.round:
            parts += [*render_blocks(views.quality(tournament)), Actions(self._room_links(), title=_("For the room"))]
        return self._screen(tournament.name, parts)

    def table(self, number: int, round_: int | None) -> Screen:
        tournament = self._tournament
        tables = progress(self._ledger, tournament, round_ or tournament.round)
        links = Actions([self._link(_("All tables")), self._link(_("Standings"), "standings")])
        if not 1 <= number <= len(tables):
            nothing = Text(_("Nobody is seated at this table in this round."))
            return self._screen(_("Table {table}", table=number), [*render_blocks([nothing]), links])
        status = tables[number - 1]
        parts: list[Part] = []
        if status.table.fixture.round == tournament.round and not status.points:
            parts.append(countdown(tournament, tournament.round, number, self._ledger.stamp.at))
        if status.game:
            to_the_game = Action(
                _("Game {game}", game=status.table.game), route=route("game", status.table.game), primary=True
            )
            parts += [Actions([to_the_game], "list"), *render_blocks(scoreboard(status.game))]
        else:
            seats = [(wind_name(seat), player) for seat, player in enumerate(status.table.players)]
            parts += render_blocks([Table((_("Wind"), _("Player")), "<<", seats)])
        if not status.table.game:
            parts.append(Actions(forms.scoring(status.table, tournament), "list"))
        return self._screen(describe_fixture(status.table.fixture), [*parts, links])

    def standings(self, round_: int | None) -> Screen:
        tournament, period = self._tournament, self._period(round_, self._keeper)
        tables, last = self._ledger.standings(period), min(period.last_round, tournament.round)
        left = [game for game in unsettled(self._ledger, tournament) if game.table.fixture.round <= last]
        blocks = [*self._hiding_note(self._keeper), *standings.standings(tables, period)]
        blocks += map(quiet, describe_unsettled(left))
        blocks += [standings.running_totals(table, period) for table in tables if table.games]
        rounds = self._rounds("standings", last, min(self._period(None, self._keeper).last_round, tournament.round))
        penalties = Actions(forms.adjustments(tournament, list(tournament.entrants)))
        rows = route("tournament", tournament.name, "player")
        return self._screen(tournament.name, [self._tabs("standings"), *render_blocks(blocks, rows), rounds, penalties])

    def players(self, _round: int | None) -> Screen:
        tournament = self._tournament
        blocks = [Text(views.describe_field(tournament)), views.entrants(tournament)]
        return self._screen(
            tournament.name, [self._tabs("players"), Actions(list(forms.entries(tournament))), *render_blocks(blocks)]
        )

    def player(self, name: str) -> Screen:
        period = self._period(None, self._keeper)
        rows = [row for table in self._ledger.standings(period) for row in table.players if row.player == name]
        blocks = [*self._hiding_note(self._keeper), *total.total(name, rows, period)]
        parts = [*render_blocks(blocks), Actions(forms.adjustments(self._tournament, [name]))]
        return replace(self._screen(name, parts), back=self._link(_("Standings"), "standings"))

    def settings(self, _round: int | None) -> Screen:
        tournament = self._tournament
        played = any(status.table.game for status in progress(self._ledger, tournament))
        parts = [*render_blocks([Text(tournament.setup.what_happened())]), Actions(forms.settings(tournament, played))]
        return self._screen(
            tournament.name, [self._tabs("settings"), *parts, *render_blocks(rules.card(tournament.setup.rules))]
        )

    def wall(self, _round: int | None) -> Screen:
        """Show the wall screen. The room sees it, so it is a watcher's on any device."""
        tournament, period = self._tournament, self._period(None, keeper=False)
        parts: list[Part] = []
        title: Wording = tournament.name
        if tournament.round:
            title, tables = views.round_title(tournament, tournament.round), tournament.seated[tournament.round].tables
            parts += [*self._countdowns(), Html(html.fragment([heading(_("Seating")), seating(tables)]), style="wide")]
        for table in self._ledger.standings(period):
            blocks: list[Block] = [heading(_("Standings")), *self._hiding_note(keeper=False)]
            for stage, (_cuts, players) in enumerate(groupby(table.players, lambda row: len(row.cuts))):
                if stage:
                    blocks.append(heading(_("Did not make the cut")))
                if table.games:
                    blocks.append(standings.brief(list(players)))
            if table.games and (teams := standings.teams_of(table, period)):
                blocks += [heading(_("Teams")), standings.brief(teams)]
            if len(blocks) > 1:
                parts.append(Html(html.fragment(blocks), style="narrow"))
        return replace(self._screen(title, parts), wall=True)

    def seating(self, round_: int | None) -> Screen:
        return self._on_paper(_("Seating"), printing.seatings(self._tournament, self._tournament.seatings(round_)))

    def sheets(self, round_: int | None) -> Screen:
        sheets = printing.score_sheets(self._tournament, self._tournament.seatings(round_))
        return self._on_paper(_("Score sheets"), sheets)

    def codes(self, keys: Keys) -> Screen:
        tournament = self._tournament
        if not keys.address:
            advice = _("Start the page again, for the phones on this network.")
            raise Refusal(_("Only this computer can reach the page, so no code would work."), advice)
        parts: list[Part] = [Printing(_("Print"))]
        for number in range(1, max(map(len, tournament.seatings(None).values())) + 1):
            link = f"{keys.address}#{keys.table_secret(TableKey.of(tournament, number))}"
            svg = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
            title = _("{name}, table {table}", name=tournament.name, table=number)
            parts.append(Code(title, _("Scan this to score this table, in any round."), link, svg))
        return self._screen(_("Table codes"), parts)

    def _period(self, round_: int | None, keeper: bool) -> TournamentPeriod:
        period = tournament_period(self._tournament, round_)
        return period if keeper else replace(period, last_round=min(period.last_round, self._tournament.last_shown))

    def _hiding_note(self, keeper: bool) -> list[Block]:
        tournament = self._tournament
        if tournament.round <= tournament.last_shown:
            return []
        if keeper:
            return [warning(_("Watchers see no results from round {round} on.", round=tournament.last_shown + 1))]
        return [quiet(_("The results are hidden from round {round} on.", round=tournament.last_shown + 1))]

    def _countdowns(self) -> list[Countdown]:
        tournament, round_, now = self._tournament, self._tournament.round, self._ledger.stamp.at
        extended = [
            countdown(tournament, round_, table, now, _("Table {table}", table=table))
            for table in tournament.extended_tables(round_)
        ]
        return [countdown(tournament, round_, 0, now), *extended]

    def _table_link(self, status: Progress) -> Action:
        fixture = status.table.fixture
        label = _("Table {table}: {players}", table=fixture.table, players=joined(", ", status.table.players))
        to = route("tournament", fixture.tournament, "table", fixture.table, round=str(fixture.round))
        return Action(label, views.STATES[status.state], to)

    def _room_links(self) -> list[Action]:
        round_ = str(self._tournament.round)
        actions = [
            self._link(_("Wall screen"), "wall"),
            self._link(_("Table codes"), "codes"),
            self._link(_("Print the seating"), "seating", round=round_),
            self._link(_("Print score sheets"), "sheets", round=round_),
        ]
        if self._tournament.planned:
            actions += [
                self._link(_("Print every round's seating"), "seating"),
                self._link(_("Print every round's sheets"), "sheets"),
            ]
        return actions

    def _on_paper(self, title: Wording, sections: Iterable[html.Section]) -> Screen:
        pages = [Html(html.fragment(section.blocks), style=section.paper) for section in sections]
        return self._screen(title, [Printing(_("Print")), *pages])

    def _rounds(self, view: str, chosen: int, last: int) -> Actions:
        links = [replace(self._link(str(n), view, round=str(n)), primary=n == chosen) for n in range(1, last + 1)]
        title = _("After round") if view else pgettext("of a tournament", "Round")
        return Actions(links if last > 1 else [], "tabs" if last <= _MOST_TABS else "grid", title)

    def _tabs(self, chosen: str) -> Actions:
        tabs = {"": _("Tables"), "standings": _("Standings"), "players": _("Players"), "settings": _("Settings")}
        links = [replace(self._link(label, view), primary=view == chosen) for view, label in tabs.items()]
        return Actions(links, "tabs")

    def _link(self, label: Wording, view: str = "", **query: str) -> Action:
        steps = ["tournament", self._tournament.name, view] if view else ["tournament", self._tournament.name]
        return Action(label, route=route(*steps, **query))

    def _screen(self, title: Wording, parts: list[Part]) -> Screen:
        back = self._link(_("Tables"))
        if title == self._tournament.name:
            back = Action(_("Tournaments"), route="tournaments")
        return Screen(title, back, parts, seen(self._ledger))
