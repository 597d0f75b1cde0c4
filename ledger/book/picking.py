"""Which game is meant when `--game` is not given."""

from collections.abc import Sequence

from ledger.book.glance import CLUB
from ledger.book.shelf import OPEN, Shelf
from ledger.entry.entries import named
from ledger.entry.grammar import Order
from ledger.game.events import Cover, Strike
from ledger.refusal import Refusal
from ledger.words import fold, listing, quoted

_NEEDS_OPEN_GAME = ("riichi", "ron", "tsumo", "draw", "abort", "chombo", "end")


def latest(shelf: Shelf) -> int:
    """The game that was last written to."""
    number = shelf.log.latest_stream(CLUB)
    if not number:
        then = shelf.log.until or shelf.log.last_stream()
        raise Refusal(f"There {'was' if then else 'is'} no game yet.", "Start one with `tenbou new`, or check --db.")
    return number


def game_for(shelf: Shelf, order: Order) -> int:
    names = named(order)
    return (
        seating(shelf, names, order.verb in _NEEDS_OPEN_GAME)
        if names
        else unnamed(shelf, order.verb in _NEEDS_OPEN_GAME)
    )


def seating(shelf: Shelf, names: Sequence[str], playing: bool) -> int:
    """The newest game that seats all these. An open game where the names fit better comes before it."""
    open_games = dict(shelf.covers(OPEN, newest_first=True))
    oldest = min(open_games) if open_games and playing else CLUB + 1
    for number, cover in shelf.covers(above=oldest - 1, newest_first=True):
        if not isinstance(cover, Strike) and (fit := _fit(shelf, names, cover)):
            best = max(open_games, key=lambda other: _fit(shelf, names, open_games[other]), default=number)
            if open_games and _fit(shelf, names, open_games[best]) > fit:
                return best
            waiting = [other for other in open_games if _fit(shelf, names, open_games[other])]
            if playing and waiting and number not in open_games:
                raise Refusal(
                    f"Game {number} is over, and the older game {waiting[0]} with those players is still open.",
                    f"For that one, add --game {waiting[0]}. Otherwise `undo --game {number}`, or start a `new` game.",
                )
            return number
    if len(open_games) > 1:
        raise Refusal(f"No open game seats {listing(map(quoted, names))}.", _tables(open_games))
    return next(iter(open_games), 0) or latest(shelf)  # whose own refusal lists who is at the table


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
