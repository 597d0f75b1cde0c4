"""Which game is meant when `--game` is not given."""

from collections.abc import Sequence

from ledger.book.peeking import CLUB
from ledger.book.queries import OPEN, Ledger
from ledger.entry.entries import named
from ledger.entry.grammar import Order
from ledger.entry.verbs import OUTCOMES
from ledger.game.events import Seal, Summary, Voided
from ledger.refusal import Refusal
from ledger.words import fold, listing, quoted


def latest(ledger: Ledger) -> int:
    """The game that was last written to."""
    number = ledger.log.latest_stream(CLUB)
    if not number:
        then = ledger.log.until or ledger.log.last_stream()
        raise Refusal(f"There {'was' if then else 'is'} no game yet.", "Start one with `tenbou new`, or check --db.")
    return number


def game_for(ledger: Ledger, order: Order) -> int:
    names, playing = named(order), order.verb in ("riichi", *OUTCOMES, "end")
    if order.verb == "undo" and not order.args and ledger.log.latest_stream(CLUB - 1) == CLUB and latest(ledger):
        raise Refusal(
            "The last entry is the club's own, not a game's.",
            "Take it back with `revoke` (see `history --club`), or say which game to undo in with --game.",
        )
    return seating(ledger, names, playing) if names else unnamed(ledger, playing)


def seating(ledger: Ledger, names: Sequence[str], playing: bool) -> int:
    """The newest game that seats all these. A game where more of the names are whole comes before it."""
    open_games = dict(ledger.summaries(OPEN))
    fit, best = max(
        ((_fit(ledger, names, summary), number) for number, summary in open_games.items()), default=(0, CLUB)
    )
    oldest = best if fit else min(open_games, default=CLUB) if playing else CLUB
    for number, summary in ledger.summaries(above=oldest, newest_first=True):
        if isinstance(summary, Seal) and _fit(ledger, names, summary) >= max(fit, 1):
            if playing and fit:
                raise Refusal(
                    f"Game {number} is over, and the older game {best} with those players is still open.",
                    f"For that one, add --game {best}. Otherwise `undo --game {number}`, or start a `new` game.",
                )
            return number
    if not fit and len(open_games) > 1:
        raise Refusal(f"No open game seats {listing(map(quoted, names))}.", _tables(open_games))
    return best or latest(ledger)  # if it does not seat them, its own refusal lists who is at the table


def unnamed(ledger: Ledger, playing: bool) -> int:
    """The only game that an entry with no names can be meant for."""
    last, open_games = latest(ledger), dict(ledger.summaries(OPEN))
    if not open_games or list(open_games) == [last]:
        return last
    if playing and len(open_games) == 1:
        ((number, summary),) = open_games.items()
        newer = (other for _, other in ledger.summaries(above=number) if not isinstance(other, Voided))
        if not any(set(other.players) & set(summary.players) for other in newer):  # else it was left unfinished
            return number
    touched = "" if last in open_games else f"\n  --game {last}  was written to last, and is not open"
    raise Refusal("That could be meant for more than one game.", _tables(open_games) + touched)


def _tables(open_games: dict[int, Summary]) -> str:
    newest = sorted(open_games)[-10:]
    return "Say which:" + "".join(f"\n  --game {number}  {', '.join(open_games[number].players)}" for number in newest)


def _fit(ledger: Ledger, names: Sequence[str], summary: Summary) -> int:
    """0 if the game does not seat them all, and otherwise higher the more of the names are whole."""
    players = [fold(player) for player in summary.players]
    whole = 0
    for name in map(fold, names):
        if name in players:
            whole += 1
        elif not any(player.startswith(name) for player in players):
            roster = ledger.roster
            if roster.name(name) not in map(roster.name, summary.players):
                return 0
    return 1 + whole
