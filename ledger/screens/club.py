"""The club's screens: its games, standings, evenings, members and rules."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ledger.book.marks import FINISHED, OPEN
from ledger.book.queries import Ledger
from ledger.club import commands
from ledger.club.period import Period
from ledger.club.ranking import Ranking
from ledger.club.revoking import is_someones_own, last_confirmation
from ledger.core import clock
from ledger.core.dates import days_after
from ledger.core.language import Wording, _, joined, ngettext, pgettext
from ledger.core.people import find_member
from ledger.game.events import Seal, Summary, Unsealed, Voided
from ledger.screens import club_forms as forms
from ledger.screens import game_forms, money
from ledger.screens.forms import form, named, rules_forms
from ledger.screens.forms import members as member_options
from ledger.screens.parts import (
    Action,
    Actions,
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
from ledger.views.blocks import Block, Lines, Text
from ledger.views.club import history as club_history
from ledger.views.club import members as member_views
from ledger.views.club import standings as standings_views
from ledger.views.club import statistics as statistics_views
from ledger.views.game import history
from ledger.views.game.overview import STATES, facts_of, players_of, state_of
from ledger.views.scoring import rules
from ledger.views.tournament.overview import stage

Query = Mapping[str, str]
_RECENT = 12  # games on the first screen, beside the open ones
_MOST_LISTED = 200  # evenings, or entries of the club's


def home(ledger: Ledger) -> Screen:
    recent = ledger.summaries(above=max(ledger.last_game() - _RECENT, 0), newest_first=True)
    playing = _game_links(ledger.summaries(OPEN, newest_first=True))
    finished = _game_links((number, summary) for number, summary in recent if isinstance(summary, Seal))
    links = [
        Action(_("Standings"), route="standings"),
        Action(_("Evenings"), route="evenings"),
        Action(_("Accounts"), route="accounts"),
        Action(_("Members"), route="members"),
        Action(_("Seasons"), route="seasons"),
        Action(_("Tournaments"), route="tournaments"),
        Action(_("The club's rules"), route="rules"),
        Action(_("The club's history"), route="history"),
        game_forms.by_result(ledger, points=True),
    ]
    parts = [
        Actions([game_forms.new_game(ledger), game_forms.by_result(ledger, points=False)]),
        Actions(_running_tournaments(ledger), "list"),
        Actions(playing, "list", _("Being played")),
        Actions(links, title=_("The club")),
        Actions(finished, "list", _("Finished")),
    ]
    return Screen("Tenbou", None, parts, seen(ledger))


def standings(ledger: Ledger, query: Query) -> Screen:
    period = period_asked(ledger, query)
    period = replace(period, ranking=period.ranking.changed(query.get("rank")))
    tables = ledger.standings(period, as_played=True)
    blocks = list(standings_views.standings(tables, period))
    blocks += [standings_views.running_totals(table, period) for table in tables if table.games > 1]
    names = [season.name for season in ledger.seasons()]
    tabs = [
        Action(name or _("All games"), route=route("standings", season=name), primary=period.name == name)
        for name in ("", *names[-2:])
    ]
    fields = [*DATES, Field("rank", _("Ranked by"), "choice", options=forms.rankings(Ranking()))]
    next_steps = [Action(_("Another period or ranking"), route="standings", fields=fields)]
    if period.name:
        next_steps.append(forms.season(ledger.season(period.name)))
    parts = [Actions(tabs if names else [], "tabs"), *render_blocks(blocks, "player"), Actions(next_steps, "list")]
    return _screen(ledger, _("Standings"), parts)


def evenings(ledger: Ledger, _query: Query) -> Screen:
    games = Counter(summary.date for _number, summary in ledger.summaries())
    listed = [
        Action(date, ngettext("{count} game", "{count} games", games[date]), route("evening", date))
        for date in sorted(games, reverse=True)[:_MOST_LISTED]
    ]
    by_date = Action(_("Go to a date"), route="evening", fields=[Field("date", _("Date"), "date")])
    return _screen(ledger, _("Evenings"), [Actions([by_date], "list"), Actions(listed)])


def evening(ledger: Ledger, day: str) -> Screen:
    date = clock.read_day(day)
    games = _game_links((number, summary) for number, summary in ledger.summaries() if summary.date == date)
    parts = [] if ledger.hides_money else money.settling(ledger, date)
    table = Action(_("The evening's standings"), route=route("standings", **{"from": date, "to": date}))
    parts += [
        Actions(games, "list", pgettext("a list", "Games")),
        Actions([table, Action(_("Accounts"), route="accounts")]),
    ]
    return replace(_screen(ledger, date, parts), back=Action(_("Evenings"), route="evenings"))


def members(ledger: Ledger, _query: Query) -> Screen:
    listed = member_views.members(
        ledger.roster, dict(ledger.summaries(FINISHED)).values(), ledger.guests(), ledger.left()
    )
    parts = [
        *render_blocks([member_views.members_table(listed)], "player"),
        Actions([form(commands.AddMembers)], "list"),
    ]
    return _screen(ledger, _("Members"), parts)


def player(ledger: Ledger, typed: str) -> Screen:
    roster = ledger.roster
    name, seals = find_member(typed, roster), ledger.seals(Period())
    played = [(number, seal) for number, seal in seals if name in map(roster.name, seal.players)]
    blocks: list[Block] = [] if played else [Text(_("{player} has finished no game here.", player=name))]
    for record, rating in ledger.statistics(name, Period()):
        totals = [0]
        for _number, seal in played:
            if len(seal.players) == len(record.places):
                totals.append(totals[-1] + seal.result.points[list(map(roster.name, seal.players)).index(name)])
        title, *rest = statistics_views.statistics(record, rating)
        blocks += [title, Lines({name: totals}, _("game"), level=0, scale=1000), *rest]
    others = [member for member in member_options(ledger) if member.value != name]
    parts = [
        *render_blocks(blocks),
        *([] if ledger.hides_money else money.statement(ledger, name)),
        Actions(
            [
                *forms.adjustments(named([name]), "standings_only", "date"),
                *forms.member(name, others, name in ledger.left()),
            ]
        ),
        Actions(_game_links(played[: -_RECENT - 1 : -1]), "list", _("Latest games")),
    ]
    return replace(_screen(ledger, name, parts), back=Action(_("Members"), route="members"))


def seasons(ledger: Ledger, _query: Query) -> Screen:
    listed = [
        Action(
            span.name, _("{first} to {last}", first=span.first, last=span.last), route("standings", season=span.name)
        )
        for span in reversed(ledger.seasons())
    ]
    parts = [Actions(listed, "list")] if listed else list(render_blocks([member_views.seasons_table([])]))
    return _screen(ledger, _("Seasons"), [*parts, Actions([forms.season(None)], "list")])


def club_rules(ledger: Ledger, query: Query) -> Screen:
    seats = 3 if query.get("seats") == "3" else 4
    current = ledger.rules_for(seats)
    tabs = [
        Action(_("{seats} players", seats=size), route=route("rules", seats=str(size)), primary=size == seats)
        for size in (4, 3)
    ]
    changes = rules_forms(commands.SetRules, current, seats=seats)
    blocks = rules.card(current)
    return _screen(ledger, _("The club's rules"), [Actions(tabs, "tabs"), Actions(changes), *render_blocks(blocks)])


def entries(ledger: Ledger, _query: Query) -> Screen:
    stored = ledger.club_history()
    logged = club_history.entries(stored)
    if ledger.hides_money:
        shown = club_history.without_money(stored, logged)[: -_MOST_LISTED - 1 : -1]
        return _screen(ledger, _("The club's history"), list(render_blocks([history.table(shown)])))
    revocable = [
        Option(number, joined(": ", [entry["id"], entry["entry"]]))
        for number, (entry, (_stamp, event)) in enumerate(zip(logged, stored, strict=True), 1)
        if not entry["undone"] and is_someones_own(event)
    ]
    actions = [form(commands.Revoke, choices={"entries": revocable[: -_MOST_LISTED - 1 : -1]})] if revocable else []
    if len(last := last_confirmation(stored)) > 1:
        title = _("Take back the last {count} entries, which were made together", count=len(last))
        actions.insert(0, command_button(commands.Revoke(last), title=title))
    parts = [Actions(actions, "list"), *render_blocks([history.table(logged[: -_MOST_LISTED - 1 : -1])])]
    return _screen(ledger, _("The club's history"), parts)


def damaged(ledger: Ledger, _query: Query) -> Screen:
    advice = Text(_("The ledger is checked and rescued at the computer that keeps it."))
    return _screen(ledger, _("Check the ledger"), list(render_blocks([advice])))


def _running_tournaments(ledger: Ledger) -> list[Action]:
    """Link to the tournaments that have not begun, or had a round seated in the last week."""
    since = days_after(ledger.stamp.day, -7)
    return [
        Action(tournament.name, stage(tournament), route("tournament", tournament.name))
        for tournament in reversed(list(ledger.tournaments.values()))
        if not tournament.round or tournament.seated[tournament.round].day >= since
    ]


def _game_links(summaries: Iterable[tuple[int, Summary]]) -> list[Action]:
    actions = []
    for number, summary in summaries:
        facts: list[Wording] = [_("Game {game}", game=number), summary.date, facts_of(summary)]
        if isinstance(summary, Voided | Unsealed):
            facts.append(STATES[state_of(summary)])
        actions.append(Action(players_of(summary), joined(" · ", filter(None, facts)), route("game", number)))
    return actions


def _screen(ledger: Ledger, title: Wording, parts: list[Part]) -> Screen:
    return Screen(title, Action(pgettext("a list", "Games"), route=""), parts, seen(ledger))
