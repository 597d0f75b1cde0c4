"""A whole game, replayed from its events."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import cast, get_args

from msgspec import Struct

from ledger.game.effective import effective
from ledger.game.events import (
    Bookkeeping,
    Entry,
    GameEvent,
    Numbered,
    Outcome,
    Read,
    Riichi,
    Seal,
    Start,
    Unsealed,
    Voided,
)
from ledger.game.reducer import step
from ledger.game.settlement import from_final, leftover, settle
from ledger.game.state import State, Step, Transfer, Won, opening
from ledger.refusal import Refusal
from ledger.scoring.values import Readings
from ledger.words import counted, fold, listing, quoted

WIND_LETTERS = str.maketrans("東南西北", "eswn", "局")
_BOOKKEEPING = frozenset(get_args(Bookkeeping))


class Impossible(Refusal):
    """An entry that the reducer refused during a replay."""

    def __init__(self, refusal: Refusal, number: int, entry: Entry, state: State) -> None:
        super().__init__(refusal.cause, refusal.advice)
        self.number, self.entry, self.state = number, entry, state


class Hand(Struct, frozen=True):
    """A hand that was played out: its riichi, and last its outcome."""

    steps: list[Step]

    @property
    def last(self) -> Step:
        return self.steps[-1]

    @property
    def dealt(self) -> State:
        return self.steps[0].before

    @property
    def number(self) -> int:
        return self.dealt.hand

    @property
    def outcome(self) -> Outcome:
        assert isinstance(self.last.entry, Outcome)
        return self.last.entry

    @property
    def wins(self) -> tuple[Won, ...]:
        return self.last.wins

    @property
    def transfers(self) -> list[Transfer]:
        return [transfer for one in self.steps for transfer in one.transfers]

    @property
    def riichi(self) -> list[int]:
        return [transfer.payer for transfer in self.transfers if transfer.reason == "riichi"]

    def __str__(self) -> str:
        honba = f", {self.dealt.honba} honba" if self.dealt.honba else ""
        return f"Hand {self.number} ({self.dealt.round}{honba})"


class Game:
    """A game as it stands, with its corrections applied."""

    def __init__(self, start: Start, steps: list[Step], readings: Readings, void: bool = False) -> None:
        self.start, self.steps, self.readings, self.void = start, steps, readings, void
        self.players, self.rules = start.players, start.rules
        self.state = steps[-1].after if steps else opening(start.players, start.rules)
        self.result = settle(self.state) if self.state.over else None
        if start.final:
            self.state, self.result = from_final(self.state, start.final)

    def then(self, number: int, entry: Entry) -> "Game":
        """The game after one more entry."""
        return Game(self.start, [*self.steps, step(self.state, entry, self.readings, number)], self.readings)

    @cached_property
    def hands(self) -> list[Hand]:
        hands, steps = [], []
        for one in self.steps:
            if isinstance(one.entry, Riichi | Outcome):
                steps.append(one)
            if isinstance(one.entry, Outcome):
                hands.append(Hand(steps))
                steps = []
        return hands

    @property
    def leftover(self) -> list[Transfer]:
        return leftover(self.state) if self.result else []

    @property
    def scores(self) -> tuple[int, ...]:
        """With the leftover sticks once the game is over, and empty where only settled points are known."""
        return self.result.scores if self.result else self.state.scores

    @property
    def summary(self) -> Seal | Unsealed | Voided:
        heading = self.players, self.start.date, self.start.label, self.start.guests
        return Voided(*heading) if self.void else Seal(*heading, self.result) if self.result else Unsealed(*heading)

    def hand(self, typed: str) -> Hand:
        """A hand by its number in the log, or by a position such as `S3` or `S3-2`."""
        match = as_hand(typed)
        if not match:
            raise Refusal(f"{quoted(typed)} is not a hand.", "Give its number in `log`, or a position such as S3-2.")
        if match[1]:
            found = [hand for hand in self.hands if hand.number == int(match[1])]
        else:
            found = [hand for hand in self.hands if hand.dealt.round == match[2].upper()]
            found = [hand for hand in found if not match[3] or hand.dealt.honba == int(match[3])]
        if not found:
            raise Refusal(f"There is no hand {typed}.", f"The game has {counted(len(self.hands), 'hand')}; see `log`.")
        if len(found) > 1:
            hands = listing((f"{hand.number} ({hand.dealt.round}-{hand.dealt.honba})" for hand in found), "or")
            raise Refusal(f"{typed} could be hand {hands}.", "Give its number.")
        return found[0]


def as_hand(typed: str) -> re.Match[str] | None:
    """A hand's number, or else its round and any honba."""
    return re.fullmatch(r"#?([0-9]{1,4})|([eswn][1-4])(?:-([0-9]{1,3}))?", fold(typed).translate(WIND_LETTERS))


def sort_out(events: Sequence[GameEvent]) -> tuple[list[Numbered], Readings]:
    """A game's numbered events, and the readings that it keeps."""
    numbered = cast("list[Numbered]", [event for event in events if type(event) not in _BOOKKEEPING])
    return numbered, {(event.value, event.occasion): event.reading for event in events if type(event) is Read}


def replay(numbered: list[Numbered], readings: Readings) -> Game:
    record = effective(numbered)
    state, steps = opening(record.start.players, record.start.rules), []
    if record.start.final and record.entries:
        raise Refusal("A game that was entered by its result has no hands.", "Correct it with `amend result`.")
    for number, entry in record.entries:
        try:
            steps.append(step(state, entry, readings, number))
        except Refusal as refusal:
            raise Impossible(refusal, number, entry, state) from refusal
        state = steps[-1].after
    return Game(record.start, steps, readings, record.void)


def replayed(events: Sequence[GameEvent]) -> Game:
    return replay(*sort_out(events))
