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
from ledger.screens.blocks import render_blocks, say
from ledger.screens.club import CLUB
from ledger.screens.countdown import countdown
from ledger.screens.lists import Paged, Query, member_search, members_asked, read_number
from ledger.screens.members import results
from ledger.screens.parts import (
    Action,
    Actions,
    Code,
    Countdown,
    Device,
    Fold,
    Html,
    Part,
    Printing,
    Row,
    Rows,
    Screen,
    link,
    menu,
    route,
    seen,
    tabs,
)
from ledger.screens.rules import rules_parts
from ledger.screens.standings import ranked
from ledger.screens.visitor import Visitor
from ledger.screens.wording import facts
from ledger.tournament.commands import SetTournament
from ledger.tournament.rounds import Progress, describe_unsettled, progress, unsettled
from ledger.tournament.standings import TournamentPeriod, tournament_period
from ledger.views import html
from ledger.views.blocks import Block, Text, heading, quiet, warning
from ledger.views.club import standings
from ledger.views.game.overview import scoreboard
from ledger.views.tournament import overview as views
from ledger.views.tournament import printing
from ledger.views.tournament.seating import seating


def tournaments(ledger: Ledger, _query: Query) -> Screen:
    listed = [
        replace(link(cup.name, "tournament", cup.name), note=views.stage(cup)) for cup in ledger.tournaments.values()
    ]
    parts = [menu(listed[::-1])] if listed else say(views.tournaments_table({}))
    return Screen(_("Tournaments"), CLUB, [*parts, Actions([forms.new_tournament(ledger)], "list")], seen(ledger), "")


class TournamentScreens:
    """One tournament's screens. Unless the query has a round, they show the last that was seated, or on paper, all."""

    def __init__(self, visitor: Visitor, name: str, query: Query) -> None:
        self._ledger, self._keeper, self._query = visitor.ledger, visitor.access.keeper, query
        self._tournament = self._ledger.tournament(name)
        self._round = read_number(query["round"]) if "round" in query else None

    def main(self) -> Screen:
        tournament, ledger, round_ = self._tournament, self._ledger, self._round
        tables = progress(ledger, tournament, round_ or tournament.round)
        parts: list[Part] = [self._tabs("")]
        if not tournament.round:
            parts += say(quiet(tournament.setup.what_happened()), Text(views.describe_field(tournament)))
        elif round_ in (None, tournament.round):
            timer = tournament.timer(tournament.round, 0, ledger.stamp.at)
            parts += [*self._countdowns(), Actions(forms.timing(tournament, timer), "row")]
        begun, settled = any(table.game for table in tables), all(table.state == "finished" for table in tables)
        title = _("Round {round} of {rounds}", round=round_ or tournament.round, rounds=tournament.setup.rounds)
        listed = Rows([self._table_row(table) for table in tables], title)
        next_steps = Actions(list(forms.rounds(ledger, tournament, begun, settled)))
        if round_ not in (None, tournament.round):
            parts.append(listed)
        else:
            parts += [next_steps, listed] if settled else [listed, next_steps]
        parts.append(self._rounds("", round_ or tournament.round, tournament.round))
        if tournament.round:
            parts += [*render_blocks(views.quality(tournament)), menu(self._room_links(), _("For the room"))]
        return self._screen(tournament.name, parts)

    def table(self, number: int) -> Screen:
        tournament = self._tournament
        tables = progress(self._ledger, tournament, self._round or tournament.round)
        links = menu([self._link(_("All tables")), self._link(_("Standings"), "standings")])
        if not 1 <= number <= len(tables):
            nothing = Text(_("Nobody is seated at this table in this round."))
            return self._screen(_("Table {table}", table=number), [*say(nothing), links])
        status = tables[number - 1]
        parts: list[Part] = []
        if status.table.fixture.round == tournament.round and not status.points:
            parts.append(countdown(tournament, tournament.round, number, self._ledger.stamp.at))
        if status.game:
            to_the_game = link(_("Game {game}", game=status.table.game), "game", status.table.game)
            parts += [Actions([replace(to_the_game, primary=True)], "list"), *render_blocks(scoreboard(status.game))]
        else:
            seats = [Row(player, lead=wind_name(seat)) for seat, player in enumerate(status.table.players)]
            parts.append(Rows(seats, names=True))
        if not status.table.game:
            parts.append(Actions(forms.scoring(status.table, tournament), "list"))
        return self._screen(describe_fixture(status.table.fixture), [*parts, links, Fold(_("This phone"), [Device()])])

    def standings(self) -> Screen:
        tournament, ledger, period = self._tournament, self._ledger, self._period(self._round, self._keeper)
        last, steps = min(period.last_round, tournament.round), ["tournament", tournament.name, "standings"]
        left = [game for game in unsettled(ledger, tournament) if game.table.fixture.round <= last]
        parts = [
            self._tabs("standings"),
            *render_blocks(self._hiding_note(self._keeper)),
            *ranked(ledger, ledger.standings(period), period, self._query, steps, self._player_link),
            *render_blocks(map(quiet, describe_unsettled(left))),
            self._rounds("standings", last, min(self._period(None, self._keeper).last_round, tournament.round)),
            Actions(forms.adjustments(tournament, list(tournament.entrants))),
        ]
        return self._screen(tournament.name, parts)

    def players(self) -> Screen:
        tournament, wanted = self._tournament, members_asked(self._ledger, self._query)
        playing = set(tournament.playing)
        found = (entrant for entrant in tournament.entrants.values() if wanted is None or entrant.player in wanted)
        page = Paged(found, self._query, "tournament", tournament.name, "players")
        rows = [
            Row(
                entrant.player,
                facts(entrant.team, entrant.id, views.absence(entrant.player, playing, tournament)),
                action=self._player_link(entrant.player),
            )
            for entrant in page.items
        ]
        parts = [
            self._tabs("players"),
            *say(quiet(views.describe_field(tournament))),
            Actions(list(forms.entries(tournament))),
            *member_search(self._query, len(tournament.entrants)),
        ]
        return self._screen(tournament.name, [*parts, Rows(rows, names=True), *page.end])

    def player(self, name: str) -> Screen:
        period, steps = self._period(None, self._keeper), ("tournament", self._tournament.name, "player", name)
        own = list(results(self._ledger, name, period, self._query, *steps))
        parts = [
            *render_blocks(self._hiding_note(self._keeper)),
            *own,
            Actions(forms.adjustments(self._tournament, [name])),
        ]
        return replace(self._screen(name, parts), back=self._link(_("Standings"), "standings"))

    def settings(self) -> Screen:
        tournament = self._tournament
        reason = "" if any(status.table.game for status in progress(self._ledger, tournament)) else None
        parts = [
            self._tabs("settings"),
            *say(Text(tournament.setup.what_happened())),
            Actions(forms.settings(tournament)),
        ]
        parts += rules_parts(SetTournament, tournament.setup.rules, tournament=tournament.name, reason=reason)
        return self._screen(tournament.name, parts)

    def wall(self) -> Screen:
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

    def seating(self) -> Screen:
        return self._on_paper(_("Seating"), printing.seatings(self._tournament, self._tournament.seatings(self._round)))

    def sheets(self) -> Screen:
        sheets = printing.score_sheets(self._tournament, self._tournament.seatings(self._round))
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

    def _table_row(self, status: Progress) -> Row:
        fixture = status.table.fixture
        title = _("Table {table}", table=fixture.table)
        to = link(title, "tournament", fixture.tournament, "table", fixture.table, round=str(fixture.round))
        return Row(title, joined(", ", status.table.players), views.STATES[status.state], action=to)

    def _player_link(self, name: str) -> Action:
        return link(name, "tournament", self._tournament.name, "player", name)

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
        links = tabs(
            [self._link(str(n), view, round=str(n)) for n in range(1, last + 1)],
            self._link("", view, round=str(chosen)).route or "",
        )
        title = _("After round") if view else pgettext("of a tournament", "Round")
        return replace(links, title=title) if last > 1 else Actions([])

    def _tabs(self, chosen: str) -> Actions:
        labels = {"": _("Tables"), "standings": _("Standings"), "players": _("Players"), "settings": _("Settings")}
        return tabs([self._link(label, view) for view, label in labels.items()], self._link("", chosen).route or "")

    def _link(self, label: Wording, view: str = "", **query: str) -> Action:
        steps = ["tournament", self._tournament.name, view] if view else ["tournament", self._tournament.name]
        return Action(label, route=route(*steps, **query))

    def _screen(self, title: Wording, parts: list[Part]) -> Screen:
        back = self._link(_("Tables"))
        if title == self._tournament.name:
            back = Action(_("Tournaments"), route="tournaments")
        return Screen(title, back, parts, seen(self._ledger), "")
