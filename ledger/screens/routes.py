"""From a route, such as `game/3/log`, to its screen."""

from urllib.parse import parse_qsl

from msgspec.structs import replace

from ledger.core.language import _, pgettext
from ledger.core.refusal import Refusal
from ledger.screens import club as club_screens
from ledger.screens import money
from ledger.screens.access import Keys
from ledger.screens.game import GameScreens
from ledger.screens.parts import Action, Screen, render_blocks, steps_of
from ledger.screens.tournament import TournamentScreens, tournaments
from ledger.screens.visitor import Visitor
from ledger.views.blocks import warning

_CLUB_SCREENS = {
    "standings": club_screens.standings,
    "evenings": club_screens.evenings,
    "accounts": money.accounts,
    "kitty": money.kitty,
    "members": club_screens.members,
    "seasons": club_screens.seasons,
    "rules": club_screens.club_rules,
    "history": club_screens.entries,
    "verify": club_screens.damaged,
    "tournaments": tournaments,
}
_TOURNAMENT_SCREENS = {
    "standings": TournamentScreens.standings,
    "players": TournamentScreens.players,
    "settings": TournamentScreens.settings,
    "wall": TournamentScreens.wall,
    "seating": TournamentScreens.seating,
    "sheets": TournamentScreens.sheets,
}
_WITH_TOTALS = ("standings", "accounts", "evening", "player")
_GAME_SCREENS = {
    "more": GameScreens.more,
    "log": GameScreens.log,
    "history": GameScreens.history,
    "needs": GameScreens.needs,
    "rules": GameScreens.rules,
}


def screen(visitor: Visitor, route: str, keys: Keys) -> Screen:
    if not visitor.may_see(route):
        raise Refusal(_("This link does not show that screen."), _("Ask the organiser."))
    steps, query = steps_of(route), route.partition("?")[2]
    built = _build_screen(visitor, steps, dict(parse_qsl(query)), keys)
    if visitor.access.keeper:
        return built
    parts = visitor.allowed_parts(built.parts)
    if visitor.hidden and steps[0] in _WITH_TOTALS:
        parts[:0] = render_blocks([warning(_("A tournament's last rounds are hidden, and are not counted here."))])
    if built.table:
        built = replace(built, table=built.table | {"scoring": visitor.may_score(built.seen.game)})
    if built.back and not visitor.offered([built.back]):
        built = replace(built, back=None if steps == [""] else Action(_("Table"), route=""))
    return replace(built, parts=parts)


def _read_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise _no_such_screen()
    return int(text)


def _build_screen(visitor: Visitor, steps: list[str], query: dict[str, str], keys: Keys) -> Screen:
    ledger = visitor.ledger
    match steps:
        case [""] if visitor.tournament and visitor.access.table:
            table_screen = TournamentScreens(visitor, visitor.tournament.name).table(visitor.access.table.number, None)
            return replace(table_screen, back=Action(pgettext("a list", "Games"), route="games"))
        case [""] if not visitor.access.watcher:
            raise Refusal(_("This code is of a tournament that the ledger no longer has."), _("Ask the organiser."))
        case [""] | ["games"]:
            return club_screens.home(ledger)
        case ["tournament", name]:
            return TournamentScreens(visitor, name).main(_round(query))
        case ["tournament", name, "table", number]:
            return TournamentScreens(visitor, name).table(_read_number(number), _round(query))
        case ["tournament", name, "player", player]:
            return TournamentScreens(visitor, name).player(player)
        case ["tournament", name, "codes"]:
            return TournamentScreens(visitor, name).codes(keys)
        case ["tournament", name, view] if view in _TOURNAMENT_SCREENS:
            return _TOURNAMENT_SCREENS[view](TournamentScreens(visitor, name), _round(query))
        case [name] if name in _CLUB_SCREENS:
            return _CLUB_SCREENS[name](ledger, query)
        case ["evening"]:
            return club_screens.evening(ledger, query.get("date", "today"))
        case ["evening", day]:
            return club_screens.evening(ledger, day)
        case ["player", name]:
            return club_screens.player(ledger, name)
        case ["game", number]:
            return GameScreens(ledger, _read_number(number)).main()
        case ["game", number, "audit"]:
            return GameScreens(ledger, _read_number(number)).audit(query)
        case ["game", number, "hand", entry]:
            return GameScreens(ledger, _read_number(number)).hand(_read_number(entry))
        case ["game", number, name] if name in _GAME_SCREENS:
            return _GAME_SCREENS[name](GameScreens(ledger, _read_number(number)))
    raise _no_such_screen()


def _round(query: dict[str, str]) -> int | None:
    return _read_number(query["round"]) if "round" in query else None


def _no_such_screen() -> Refusal:
    return Refusal(_("There is no such screen."), _("Go back to the games."))
