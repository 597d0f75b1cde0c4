"""A game with new events that are checked but not yet stored. A preview is a draft that is thrown away."""

from collections.abc import Sequence
from functools import partial

from ledger.entry import corrections
from ledger.entry.entries import entry_of
from ledger.entry.grammar import Order
from ledger.entry.spelling import spell_entry
from ledger.entry.starts import Context, at_table
from ledger.game.events import (
    Amend,
    Count,
    Dispute,
    End,
    Entry,
    GameEvent,
    Insert,
    Numbered,
    Outcome,
    Read,
    Riichi,
    Start,
    Summary,
    Undo,
)
from ledger.game.reducer import refuse_over
from ledger.game.replay import Game, Impossible, replay, sort_out
from ledger.game.state import Step
from ledger.refusal import Refusal
from ledger.scoring.reading import occasion
from ledger.scoring.values import refuse_misfit

MOST_ENTRIES = 1000  # in one game; the longest real ones have about 60


class Draft:
    def __init__(self, stored: Sequence[GameEvent]) -> None:
        self.numbered, readings = sort_out(stored)
        self.game = replay(self.numbered, readings)
        self.fresh: list[GameEvent] = []
        summaries = [event for event in stored if isinstance(event, Summary)]
        self._summary = summaries[-1] if summaries else self.game.start.summary

    @classmethod
    def started(cls, start: Start) -> "Draft":
        draft = cls([start])
        draft.fresh.append(start)
        draft._keep_summary()
        return draft

    def enter(self, order: Order, context: Context) -> Numbered:
        event = self._event(order, context)
        self.add(event)
        return event

    def add(self, event: Numbered) -> None:
        """Adds the event with its bookkeeping, or refuses it and stays as it was."""
        number = len(self.numbered) + 1
        if number > MOST_ENTRIES:
            raise Refusal(f"A game holds at most {MOST_ENTRIES} entries.", "Start each game with `new`.")
        if self.game.void and not isinstance(event, Undo):
            raise Refusal("The game is void.", "Start another with `new`, or bring it back with `undo`; see `history`.")
        if isinstance(event, Entry):
            game = self._continued(event, number)
            changed = game.steps[-1:]
        else:
            game = self._corrected(event, number)
            changed = game.steps
        own = event.hand if isinstance(event, Amend) else number
        for step in changed:
            if step.number == own:
                _check_calls(step)
        self.numbered.append(event)
        self.fresh.append(event)
        self.game = game
        self._keep_readings(changed)
        if not isinstance(event, Count | Dispute):  # which move nothing, so must not move a seal
            self._keep_summary()

    def _event(self, order: Order, context: Context) -> Numbered:
        game = self.game
        who = partial(at_table, players=game.players, context=context)
        match order.verb:
            case "undo":
                return corrections.undo(order, self.numbered)
            case "amend":
                return corrections.amend(order, game, who, context)
            case "insert":
                return corrections.insert(order, game, who)
            case "void":
                return corrections.void(order, game)
            case "reseat":
                return corrections.reseat(order, game, who, context)
            case "revise":
                return corrections.revise(order, game, context)
            case "dispute":
                return corrections.dispute(order, game)
            case "ruling":
                return corrections.ruling(order, game)
        return entry_of(order, game.state, who)

    def _continued(self, entry: Entry, number: int) -> Game:
        if self.game.start.final:
            raise Refusal(
                "The game is over: it was entered by its result.",
                "Correct it with `amend result` or `undo`; start the next game with `new`.",
            )
        if isinstance(entry, End) and self.game.state.over:
            raise refuse_over(self.game.state)
        return self.game.then(number, entry)

    def _corrected(self, event: Numbered, number: int) -> Game:
        try:
            return replay([*self.numbered, event], self.game.readings)
        except Impossible as failed:
            own = event.hand if isinstance(event, Amend) else number if isinstance(event, Insert) else 0
            raise (failed if failed.number == own else self._refuse_later(failed)) from None

    def _refuse_later(self, failed: Impossible) -> Refusal:
        """Players the later entry as the log has it now."""
        now = next((step.before for step in self.game.steps if step.number == failed.number), failed.state)
        words = " ".join(spell_entry(failed.entry, now.rules.seats))
        played = isinstance(failed.entry, Outcome | Riichi) and now.hand <= len(self.game.hands)
        what = f"Hand {now.hand} ({now.position}: {words})" if played else f"Entry {failed.number} ({words})"
        if not played:
            way_out = f"If it is wrong too, first `undo {failed.number}`."
        elif failed.state.over:
            way_out = (
                f'If the table played on regardless, first: insert {now.hand} "resume {now.position}" --reason ... '
                f"If hands from {now.hand} on should not count, `void` them first, from the last."
            )
        else:
            way_out = f"If it is wrong too, first `amend {now.hand}` or `void {now.hand}`."
        return Refusal(f"{what} would become impossible. {failed.cause}", way_out)

    def _keep_readings(self, steps: list[Step]) -> None:
        for step in steps:
            for won in step.wins:
                if (
                    won.score.reading
                    and (key := (won.value, occasion(won.situation, step.before.rules))) not in self.game.readings
                ):
                    self.game.readings[key] = won.score.reading
                    self.fresh.append(Read(*key, won.score.reading))

    def _keep_summary(self) -> None:
        if (summary := self.game.summary) != self._summary:
            self._summary = summary
            self.fresh.append(summary)


def _check_calls(step: Step) -> None:
    """Points must fit the seat when they are called, though a later correction may leave them a misfit."""
    for won in step.wins:
        if won.score.misfit:
            raise refuse_misfit(won.value, won.seat == step.before.dealer, step.before.rules)
