"""Which game is meant when `--game` is not given."""

from collections.abc import Sequence

from ledger.book.glance import CLUB
from ledger.book.shelf import OPEN, Shelf
from ledger.entry.entries import named
from ledger.entry.grammar import Order
from ledger.entry.verbs import OUTCOMES
from ledger.game.events import Cover, Seal, Strike
from ledger.refusal import Refusal
from ledger.words import fold, listing, quoted


def latest(shelf: Shelf) -> int:
    """The game that was last written to."""
    number = shelf.log.latest_stream(CLUB)
    if not number:
        then = shelf.log.until or shelf.log.last_stream()
        raise Refusal(f"There {'was' if then else 'is'} no game yet.", "Start one with `tenbou new`, or check --db.")
    return number


def game_for(shelf: Shelf, order: Order) -> int:
    names, playing = named(order), order.verb in ("riichi", *OUTCOMES, "end")
    if order.verb == "undo" and not order.args and shelf.log.latest_stream(CLUB - 1) == CLUB and latest(shelf):
        raise Refusal(
            "The last entry is the club's own, not a game's.",
            "Take it back with `revoke` (see `history --club`), or say which game to undo in with --game.",
        )
    return seating(shelf, names, playing) if names else unnamed(shelf, playing)


def seating(shelf: Shelf, names: Sequence[str], playing: bool) -> int:
    """The newest game that seats all these. A game where more of the names are whole comes before it."""
    open_games = dict(shelf.covers(OPEN))
    fit, best = max(((_fit(shelf, names, cover), number) for number, cover in open_games.items()), default=(0, CLUB))
    oldest = best if fit else min(open_games, default=CLUB) if playing else CLUB
    for number, cover in shelf.covers(above=oldest, newest_first=True):
        if isinstance(cover, Seal) and _fit(shelf, names, cover) >= max(fit, 1):
            if playing and fit:
                raise Refusal(
                    f"Game {number} is over, and the older game {best} with those players is still open.",
                    f"For that one, add --game {best}. Otherwise `undo --game {number}`, or start a `new` game.",
                )
            return number
    if not fit and len(open_games) > 1:
        raise Refusal(f"No open game seats {listing(map(quoted, names))}.", _tables(open_games))
    return best or latest(shelf)  # if it does not seat them, its own refusal lists who is at the table


def unnamed(shelf: Shelf, playing: bool) -> int:
    """The only game that an entry with no names can be meant for."""
    last, open_games = latest(shelf), dict(shelf.covers(OPEN))
    if not open_games or list(open_games) == [last]:
        return last
    if playing and len(open_games) == 1:
        ((number, cover),) = open_games.items()
        newer = (other for _, other in shelf.covers(above=number) if not isinstance(other, Strike))
        if not any(set(other.players) & set(cover.players) for other in newer):  # else it was left unfinished
            return number
    touched = "" if last in open_games else f"\n  --game {last}  was written to last, and is not open"
    raise Refusal("That could be meant for more than one game.", _tables(open_games) + touched)


def _tables(open_games: dict[int, Cover]) -> str:
    newest = sorted(open_games)[-10:]
    return "Say which:" + "".join(f"\n  --game {number}  {', '.join(open_games[number].players)}" for number in newest)


def _fit(shelf: Shelf, names: Sequence[str], cover: Cover) -> int:
    """0 if the game does not seat them all, and otherwise higher the more of the names are whole."""
    players = [fold(player) for player in cover.players]
    whole = 0
    for name in map(fold, names):
        if name in players:
            whole += 1
        elif not any(player.startswith(name) for player in players):
            roster = shelf.roster
            if roster.name(name) not in map(roster.name, cover.players):
                return 0
    return 1 + whole
