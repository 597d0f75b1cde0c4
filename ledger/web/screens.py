"""From a route, such as `game/3/log`, to its screen."""

from urllib.parse import parse_qsl, unquote

from msgspec.structs import replace

from ledger.book.queries import Ledger
from ledger.language import _
from ledger.refusal import Refusal
from ledger.web import club_screens
from ledger.web.game_screens import GameScreens
from ledger.web.parts import Screen, for_watchers

_OF_THE_CLUB = {
    "standings": club_screens.standings,
    "evenings": club_screens.evenings,
    "accounts": club_screens.all_accounts,
    "members": club_screens.members,
    "seasons": club_screens.seasons,
    "rules": club_screens.club_rules,
    "history": club_screens.entries,
    "verify": club_screens.damaged,
}
_OF_A_GAME = {
    "more": GameScreens.more,
    "log": GameScreens.log,
    "history": GameScreens.history,
    "needs": GameScreens.needs,
    "rules": GameScreens.rules,
}


def screen(ledger: Ledger, route: str, keeper: bool) -> Screen:
    path, _mark, query = route.partition("?")
    found = _screen(ledger, [unquote(step) for step in path.split("/")], dict(parse_qsl(query)))
    return found if keeper else replace(found, parts=for_watchers(found.parts))


def whole(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise _no_such_screen()
    return int(text)


def _screen(ledger: Ledger, steps: list[str], query: dict[str, str]) -> Screen:
    match steps:
        case [""]:
            return club_screens.home(ledger)
        case [name] if name in _OF_THE_CLUB:
            return _OF_THE_CLUB[name](ledger, query)
        case ["evening"]:
            return club_screens.evening(ledger, query.get("date", "today"))
        case ["evening", day]:
            return club_screens.evening(ledger, day)
        case ["player", name]:
            return club_screens.player(ledger, name)
        case ["game", number]:
            return GameScreens(ledger, whole(number)).main()
        case ["game", number, "audit"]:
            return GameScreens(ledger, whole(number)).audit(query)
        case ["game", number, "hand", anchor]:
            return GameScreens(ledger, whole(number)).hand(whole(anchor))
        case ["game", number, name] if name in _OF_A_GAME:
            return _OF_A_GAME[name](GameScreens(ledger, whole(number)))
    raise _no_such_screen()


def _no_such_screen() -> Refusal:
    return Refusal(_("There is no such screen."), _("Go back to the games."))
