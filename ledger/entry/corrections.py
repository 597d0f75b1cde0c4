"""The words of a correction or a ruling become its event."""

import re

from ledger import words
from ledger.audit.findings import counted_gap, disputes, latest_count, owed
from ledger.dates import read_date
from ledger.entry.entries import Who, entry_of, pairs
from ledger.entry.grammar import Order, parse, split
from ledger.entry.starts import Context, final_of, guests_of, label_of, rules_of, seated
from ledger.entry.verbs import OUTCOMES
from ledger.figures import whole
from ledger.game.effective import undone
from ledger.game.events import (
    Amend,
    Award,
    Count,
    Dispute,
    Insert,
    Numbered,
    Outcome,
    Resume,
    Revise,
    Ruling,
    Undo,
    Void,
    VoidGame,
)
from ledger.game.replay import Game
from ledger.game.state import State, opening
from ledger.players import Players
from ledger.refusal import Refusal
from ledger.words import fold, listing


def undo(order: Order, events: list[Numbered]) -> Undo:
    gone = undone(events)
    standing = [n for n, event in enumerate(events, 1) if n not in gone and not isinstance(event, Undo)]
    reason = words.note(order.one("reason"))
    if not order.args:
        if not standing:
            raise Refusal("There is nothing left to undo.", f"`undo {len(events)}` takes back the last undo.")
        return Undo(standing[-1], reason)
    target = whole(order.args[0], "an entry's number in `history`", 1, len(events))
    if target in gone:
        raise Refusal(f"Entry {target} is already undone.", "To bring it back, undo the `undo`; see `history`.")
    if standing and target != standing[-1] and (target == 1 or isinstance(events[target - 1], Outcome)):
        raise Refusal(f"Other entries follow entry {target}.", "Use `void HAND` or `void game`, with a --reason.")
    return Undo(target, reason)


def amend(order: Order, game: Game, who: Who, context: Context) -> Amend | Revise:
    if game.start.final:
        return _restated(order, game, who, context)
    hand, inner = game.hand(order.args[0]), _inner(order, OUTCOMES)
    outcome = entry_of(inner, hand.dealt, who)
    assert isinstance(outcome, Outcome)
    return Amend(hand.last.number, outcome, order.text("reason"), "riichi" in inner.options)


def insert(order: Order, game: Game, who: Who) -> Insert:
    last = fold(order.args[0]) == str(len(game.hands) + 1)
    after, state = _gap_before(game, len(game.hands) + 1 if last else game.hand(order.args[0]).number)
    entry = entry_of(_inner(order, (*OUTCOMES, "transfer", "resume")), state, who)
    assert isinstance(entry, Outcome | Award | Resume)
    return Insert(after, entry, order.text("reason"))


def void(order: Order, game: Game) -> Void | VoidGame:
    if fold(order.args[0]) == "game":
        return VoidGame(order.text("reason"))
    return Void(game.hand(order.args[0]).last.number, order.text("reason"))


def reseat(order: Order, game: Game, who: Who, context: Context) -> Revise:
    seats, names = [], {}
    for arg in order.args:
        split_at = next((len(old) for old in game.players if arg.startswith(f"{old}=")), arg.find("="))
        old, new = (arg, "") if arg in game.players or split_at < 0 else (arg[:split_at], arg[split_at + 1 :])
        try:
            seats.append(who(old))
        except Refusal as refusal:
            raise Refusal(
                refusal.cause, f"{refusal.advice} To put someone in another's place, write OLD=NEW."
            ) from None
        if new:
            names[seats[-1]] = context.member(words.name(new))
    game.state.seats(tuple(seats))
    if len(seats) != len(names) and len(seats) != len(game.players):
        raise order.misspelt("A new seat order needs every player.")
    order_given = len(seats) == len(game.players)
    players = seated([names.get(player, player) for player in (seats if order_given else game.players)])
    if players == game.players and not names:
        raise Refusal("That is how they sit already.", "Give another order, or OLD=NEW to correct a name.")
    return Revise(order.text("reason"), players, tuple(names.items()))


def revise(order: Order, game: Game, context: Context) -> Revise:
    if set(order.options) <= {"reason"}:
        raise Refusal("That changes nothing.", "Give --rules, --set, --date, --label or --guest.")
    return _revision(order, order.text("reason"), game.players, game, context)


def dispute(order: Order, game: Game) -> Dispute:
    return Dispute(game.hand(order.args[0]).last.number, order.text("note"))


def ruling(order: Order, game: Game) -> Ruling:
    reason, stands, repay = order.text("reason"), "stands" in order.options, "repay" in order.options
    if fold(order.args[0]) == "count":
        count = latest_count(game)
        if not count or not any(counted_gap(count)) or repay:
            raise Refusal("Only a count that does not agree can be set aside.", "To move points, use `transfer`.")
        return Ruling(count.number, reason)
    hand = game.hand(order.args[0])
    debts = owed(game, hand)
    if not debts and not disputes(game, hand):
        raise Refusal(f"Nothing is open on hand {hand.number}.", "`audit` lists what is; `dispute` raises a question.")
    if repay and not debts:
        raise Refusal(
            f"Nothing is owed on hand {hand.number}.", "Use `amend` or `transfer`, then rule without --repay."
        )
    if debts and stands == repay:
        raise Refusal(f"Hand {hand.number} was not paid as it was due.", "Rule either --stands or --repay.")
    return Ruling(hand.last.number, reason, debts, repay)


def _inner(order: Order, verbs: tuple[str, ...]) -> Order:
    """The entry in quotes, with the options that may stand outside them."""
    inner = parse(split(order.args[1]))
    if inner.verb not in verbs:
        raise order.misspelt(f"Here the entry in quotes is {listing(verbs, 'or')}.")
    options = dict(inner.options)
    if inner.verb in ("transfer", "resume"):
        options.setdefault("reason", [order.text("reason")])
    if "riichi" in order.options:
        if inner.verb not in OUTCOMES:
            raise order.misspelt(f"`{inner.verb}` has no riichi.")
        options["riichi"] = [*options.get("riichi", ()), *order.options["riichi"]]
    return Order(inner.verb, inner.args, options)


def _gap_before(game: Game, hand: int) -> tuple[int, State]:
    """The entry that a missed hand follows: the hand before it, and any later `resume` or count that agrees."""
    after, state = 1, opening(game.players, game.rules)
    for step in game.steps:
        if step.after.hand > hand:
            break
        agrees = isinstance(step.entry, Count) and not any(counted_gap(step)) and not step.before.riichi
        if agrees or isinstance(step.entry, Outcome | Resume):
            after, state = step.number, step.after
    return after, state


def _restated(order: Order, game: Game, who: Who, context: Context) -> Revise:
    if not re.fullmatch("result|game|1", fold(order.args[0])):
        raise Refusal("This game was entered by its result, and has no hands.", 'Write: amend result "result ...".')
    inner = _inner(order, ("result",))
    players = seated([who(player) for player, _ in pairs(inner.args)])
    return _revision(inner, order.text("reason"), players, game, context)


def _revision(order: Order, reason: str, players: Players, game: Game, context: Context) -> Revise:
    given, restated = order.options, order.verb == "result"
    return Revise(
        reason,
        players=players if restated else None,
        rules=rules_of(order, context, lambda: game.rules) if "rules" in given or "set" in given else None,
        date=read_date(order.one("date")) if "date" in given else None,
        label=label_of(order) if "label" in given else None,
        guests=guests_of(order, players, context) if "guest" in given else None,
        final=final_of(order, players) if restated else None,
    )
