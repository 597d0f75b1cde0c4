"""The likeliest game behind a sheet's rows.

Each row keeps the few likeliest ways to each table that it can leave, so later rows decide between them. Slips
are tried only in a row that gives trouble, and in those just before it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter, sub

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.figures import split
from ledger.core.refusal import Refusal
from ledger.game.ending import final_deal
from ledger.game.entries import MOST_HONBA
from ledger.game.events import Entry, Resume, Unexplained
from ledger.game.reducer import step
from ledger.game.rows.hands import Account, Changes, hands_giving
from ledger.game.rows.miswritten import Scores, miswritings
from ledger.game.settlement import leftover
from ledger.game.starts import MOST_STICKS
from ledger.game.state import STICK, State, Step, scores_after

AS_ON_THE_SHEET, PLAYED_ON = "as on the sheet", "played on"

# As surprises. A usual hand's is about 6.
_DOUBTFUL = 13.0  # a hand that may as well be a slip
_WRONG_ROUND, _OTHER_ROUND, _PLAYED_ON = 9.0, 10.0, 10.0
_BALANCED_ROW, _ANY_ROW, _UNLIKELY_SEQUEL = 19.0, 25.0, 2.0
_CHOMBO, _WITH_LEFTOVERS, _OTHER_ENDING = 9.0, 1.0, 2.5
_SLIPS_WITHIN, _KEPT_WITHIN = 4.0, 20.0  # of the likeliest reading so far

_KEPT = 16  # readings
_SHOWS_WITHIN = 3  # rows after a slip
_SURPRISE = attrgetter("surprise")


class SheetRow(Struct, frozen=True):
    """Everyone's score after a hand, and that hand's deal and honba as far as the sheet gives them."""

    scores: Scores
    deal: int | None = None
    honba: int | None = None


class SheetGame(Struct, frozen=True):
    """The steps that rows were read as, and the table after them. The sheet has `misnamed` some hands' rounds."""

    state: State
    steps: tuple[Step, ...] = ()
    surprise: float = 0
    misnamed: tuple[int, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        return [taken.entry for taken in self.steps]

    @property
    def unexplained(self) -> list[int]:
        return [taken.before.hand for taken in self.steps if isinstance(taken.entry, Unexplained)]

    @property
    def resumed(self) -> list[Step]:
        return [taken for taken in self.steps if isinstance(taken.entry, Resume)]

    def surprise_as(self, is_whole: bool) -> float:
        """A whole sheet is likelier to end where the rules do, and one that is being typed to go on."""
        return self.surprise + _OTHER_ENDING * (is_whole != bool(self.state.over))

    def then(self, taken: Step, surprise: float) -> "SheetGame":
        steps = (*self.steps, taken)
        return SheetGame(taken.after, steps, self.surprise + surprise, self.misnamed)


def read_rows(state: State, rows: Sequence[SheetRow], is_whole: bool) -> SheetGame:
    """Return the likeliest reading of rows that follow a table. A sheet that `is_whole` ends with the game."""
    after, suspected = [[SheetGame(state)]], set[int]()  # the readings after so many rows
    while (index := len(after) - 1) < len(rows):
        games = _with_row(after[-1], rows, index, is_whole, with_slips=index in suspected)
        if index in suspected or (games and games[0].surprise < after[-1][0].surprise + _DOUBTFUL):
            after.append(games)
        else:
            first = min({*range(max(index - _SHOWS_WITHIN, 0), index + 1)} - suspected)
            suspected.update(range(first, index + 1))
            del after[first + 1 :]
    return _likeliest(after[-1], is_whole)


def read_plainly(state: State, rows: Sequence[SheetRow], is_whole: bool) -> SheetGame | None:
    """Return the likeliest reading in which nothing went wrong, if there is one."""
    games = [SheetGame(state)]
    for index in range(len(rows)):
        games = _with_row(games, rows, index, is_whole, with_slips=False)
    return _likeliest(games, is_whole) if games else None


def _with_row(
    games: list[SheetGame], rows: Sequence[SheetRow], index: int, is_whole: bool, with_slips: bool
) -> list[SheetGame]:
    """Return the likeliest readings that are one row longer, the likeliest first."""
    row, is_last, by_table = rows[index], index == len(rows) - 1, dict[object, SheetGame]()
    dealt = sorted((found for game in games for found in _dealt(game, row, with_slips)), key=_SURPRISE)
    for game in dealt:
        longer = [game.then(account.step, account.surprise) for account in _hands(game, row, is_last, is_whole)]
        if with_slips and game.surprise <= dealt[0].surprise + _SLIPS_WITHIN:
            longer += _slips(game, row, is_last)
        for found in longer:
            after = found.state
            table = after.scores, after.deal, after.honba, len(after.pot), bool(after.over)
            by_table[table] = min(by_table.get(table, found), found, key=_SURPRISE)
    kept = sorted(by_table.values(), key=_SURPRISE)[:_KEPT]
    return [game for game in kept if game.surprise <= kept[0].surprise + _KEPT_WITHIN]


def _likeliest(games: list[SheetGame], is_whole: bool) -> SheetGame:
    return min(games, key=lambda game: game.surprise_as(is_whole))


def _dealt(game: SheetGame, row: SheetRow, with_slips: bool) -> Iterator[SheetGame]:
    """Yield the tables at which a row's hand may have been dealt: as the rules have it, or as the sheet does."""
    state, last = game.state, final_deal(game.state.rules)
    deal = state.deal if row.deal is None else row.deal
    honba = state.honba if row.honba is None else row.honba
    agrees = (deal, honba) == (state.deal, state.honba)
    if agrees and not state.over:
        yield game
    elif with_slips and state.over:
        resume = Resume(PLAYED_ON, min(deal, last), state.name(deal % state.rules.seats) if deal > last else "", honba)
        yield game.then(step(state, resume, {}), _PLAYED_ON)
    elif with_slips:
        yield replace(game, surprise=game.surprise + _WRONG_ROUND, misnamed=(*game.misnamed, state.hand))
        with suppress(Refusal):
            yield game.then(step(state, Resume(AS_ON_THE_SHEET, deal, honba=honba), {}), _OTHER_ROUND)


def _hands(game: SheetGame, row: SheetRow, is_last: bool, is_whole: bool) -> Iterator[Account]:
    """Yield the hands that give a row. The last may also have given the leaders the sticks that were left."""
    state = game.state
    yield from hands_giving(state, tuple(map(sub, row.scores, state.scores)))
    if not is_last or state.rules.leftover_sticks != "first":
        return
    ranked = sorted(range(len(row.scores)), key=lambda seat: -row.scores[seat])
    for left in range(1, len(state.pot) + state.rules.seats + 1):
        for leaders in (sorted(ranked[:count]) for count in range(1, len(ranked))):
            shares = dict(zip(leaders, split(STICK, len(leaders)), strict=True))
            scores = [score - left * shares.get(seat, 0) for seat, score in enumerate(row.scores)]
            is_a_lead = {scores[seat] for seat in leaders} == {max(scores)}
            for account in hands_giving(state, tuple(map(sub, scores, state.scores))) if is_a_lead else ():
                after = account.step.after
                if (is_whole or after.over) and scores_after(after.scores, leftover(after)) == row.scores:
                    yield Account(account.surprise + _WITH_LEFTOVERS, account.step)


def _slips(game: SheetGame, row: SheetRow, is_last: bool) -> Iterator[SheetGame]:
    """Yield the row as no hand: play goes on from what is written, or from what was meant."""
    state = game.state
    written = tuple(map(sub, row.scores, state.scores))
    for slip in miswritings(state, row.scores):
        after = slip.account.step.after
        left = after.deal == state.deal, after.honba, len(after.pot)
        yield game.then(_unexplained(state, written, *left), slip.surprise)
        if not is_last:
            meant, off = (tuple(map(sub, *pair)) for pair in ((after.scores, state.scores), (row.scores, after.scores)))
            yield game.then(_unexplained(state, meant, *left, off), slip.surprise)

    if not any(written) and state.rules.chombo == "after-uma":  # whose it was, only the table knows
        yield game.then(_unexplained(state, written, True, state.honba, len(state.pot)), _CHOMBO)

    sticks, odd = divmod(STICK * len(state.pot) - sum(written), STICK)
    is_balanced = not odd and 0 <= sticks <= len(state.pot) + state.rules.seats
    for left_over in {sticks} if is_balanced else {0, len(state.pot)}:
        is_a_win = not left_over and sum(change > 0 for change in written) == 1
        renchan = written[state.dealer] > 0
        likeliest = renchan, 0 if is_a_win and not renchan else state.honba + 1
        for sequel in dict.fromkeys([likeliest, (True, state.honba + 1), (False, state.honba + 1), (False, 0)]):
            surprise = (_BALANCED_ROW if is_balanced else _ANY_ROW) + _UNLIKELY_SEQUEL * (sequel != likeliest)
            yield game.then(_unexplained(state, written, *sequel, left_over), surprise)


def _unexplained(state: State, changes: Changes, renchan: bool, honba: int, sticks: int, off: Changes = ()) -> Step:
    named = tuple(zip(state.players, changes, strict=True))
    miscopied = tuple((player, points) for player, points in zip(state.players, off, strict=False) if points)
    entry = Unexplained(named, renchan, min(honba, MOST_HONBA), min(sticks, MOST_STICKS), miscopied, from_scores=True)
    return step(state, entry, {})
