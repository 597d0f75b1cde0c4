"""The words of an entry at the table become its event."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import cast

from ledger import words
from ledger.entry.grammar import Order, parse, split
from ledger.entry.verbs import ABORTS
from ledger.figures import whole
from ledger.game.events import (
    Abort,
    AbortKind,
    Award,
    Chombo,
    Count,
    Draw,
    End,
    Entry,
    Payment,
    Resume,
    Riichi,
    Ron,
    Tsumo,
    Win,
)
from ledger.game.replay import WIND_LETTERS
from ledger.game.state import State
from ledger.players import Players
from ledger.refusal import Refusal
from ledger.scoring.values import LONGEST_VALUE, read_call
from ledger.words import fold, listing, quoted

Who = Callable[[str], str]  # from a name as typed to the player at the table
MOST_STICKS = 99


def entry_of(order: Order, state: State, who: Who) -> Entry:
    """`state` is the table that the entry is made at. The reducer checks whether it can have happened."""
    args, options = order.args, order.options
    riichi = players_in(options["riichi"], state.players, who) if "riichi" in options else ()
    pao = who(order.one("pao")) if "pao" in options else ""
    match order.verb:
        case "riichi":
            return Riichi(players_in(args, state.players, who))
        case "ron":
            discarder = who(order.needed("from"))
            if len(args) % 2:
                raise order.misspelt("Each winner needs one value.")
            wins = tuple(_win(who(args[i]), args[i + 1], state) for i in range(0, len(args), 2))
            return Ron(
                wins, discarder, pao, "riichi-tile" in options, _paid(order, wins, discarder, state, who), riichi
            )
        case "tsumo":
            win = _win(who(args[0]), args[1], state)
            return Tsumo(win, pao, _paid(order, (win,), "", state, who), riichi)
        case "draw":
            lists = (args, options.get("nagashi", ()), options.get("dead", ()))
            tenpai, nagashi, dead = (players_in(typed, state.players, who) for typed in lists)
            return Draw(tenpai, nagashi, dead, riichi)
        case "abort":
            if fold(args[0]) not in ABORTS:
                raise Refusal(f"{quoted(args[0])} is not an abortive draw.", f"Choose {listing(ABORTS, 'or')}.")
            return Abort(cast(AbortKind, fold(args[0])), riichi)
        case "chombo":
            return Chombo(who(args[0]), riichi)
        case "count":
            return Count(_scores(args, who))
        case "transfer":
            payer, payee = (who(order.one(side)) if side in options else "" for side in ("from", "to"))
            return Award(Payment(payer, payee, whole(args[0], "the points", 100, step=100)), order.text("reason"))
        case "resume":
            return _resume(order, state, who)
    assert order.verb == "end"
    return End()


def named(order: Order) -> list[str]:
    """The players that an entry names, as typed. They say which game it is for."""
    args, options = order.args, order.options
    if order.verb in ("amend", "insert"):
        inner = parse(split(args[1]))
        return [] if inner.verb in ("amend", "insert") else named(inner)
    names = [name for option in ("from", "to", "pao", "dealer", "nagashi", "dead") for name in options.get(option, ())]
    if order.verb in ("ron", "tsumo"):
        names += args[::2]
    elif order.verb in ("riichi", "draw", "chombo"):
        names += args
    elif order.verb in ("count", "resume", "result"):
        names += [arg.rpartition("=")[0] for arg in args]
    elif order.verb == "reseat":
        names += [arg.partition("=")[0] for arg in args]
    return [part for name in (*names, *options.get("riichi", ())) for part in _parts(name) if fold(part) != "none"]


def players_in(typed: Sequence[str], players: Players, who: Who) -> Players:
    """Players given as separate words, or with commas between them, or as `none`."""
    found: list[str] = []
    for text in typed:
        if text in players:
            found.append(text)
        elif fold(text) != "none" or "none" in map(fold, players):
            found += map(who, _parts(text))
    return tuple(found)


def pairs(args: Sequence[str]) -> Iterator[tuple[str, str]]:
    for arg in args:
        player, equals, figure = arg.replace("＝", "=").rpartition("=")
        if not equals:
            raise Refusal(f"{quoted(arg)} is not PLAYER=SCORE.", "Join each name to its figure, as in Aki=25000.")
        yield player, figure


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,、]", text) if part.strip()]


def _scores(args: Sequence[str], who: Who) -> tuple[tuple[str, int], ...]:
    return tuple((who(player), whole(score, "a score", step=100)) for player, score in pairs(args))


def _win(player: str, value: str, state: State) -> Win:
    value = words.note(value, LONGEST_VALUE)
    call = read_call(value)
    return Win(player, value, state.players[state.dealer] if call and call.each != call.dealer else "")


def _paid(order: Order, wins: tuple[Win, ...], discarder: str, state: State, who: Who) -> tuple[Payment, ...]:
    if "paid" not in order.options:
        return ()
    payments = [
        payment
        for text in order.options["paid"]
        for part in re.split(r"(?<=[0-9]),(?![0-9]{3}(?:$|[,/a]))", text)
        for payment in _payments(part, [win.player for win in wins], discarder, state, who)
    ]
    if len({(payment.payer, payment.payee) for payment in payments}) < len(payments):
        raise Refusal("--paid names the same payment twice.", "Give what each payer handed over in all.")
    return tuple(payments)


def _payments(text: str, winners: list[str], discarder: str, state: State, who: Who) -> list[Payment]:
    sides, _, figure = text.rpartition("=")
    payer, payee = sides, winners[0]
    if len(winners) > 1:
        payer, _, payee = sides.rpartition(":")
        if not payee or who(payee) not in winners:
            raise Refusal(
                "With several winners, --paid says who was paid.", "Write WINNER=POINTS, or PAYER:WINNER=POINTS."
            )
    if payer or discarder:
        points = whole(figure, "what was paid", 0, step=100)
        return [Payment(who(payer) if payer else discarder, who(payee), points)]
    call, dealer = read_call(figure), state.players[state.dealer]
    if (
        not call
        or not call.tsumo
        or call.each % 100
        or call.dealer % 100
        or (call.each != call.dealer and payee == dealer)
    ):
        raise Refusal(
            f"{quoted(text)} does not say who paid what.", "Write 1000/2000, 2000all, or PAYER=POINTS for each."
        )
    return [Payment(one, payee, call.dealer if one == dealer else call.each) for one in state.players if one != payee]


def _resume(order: Order, state: State, who: Who) -> Resume:
    args, seats = list(order.args), state.rules.seats
    deal, honba = None, order.options.get("honba", [None])[0]
    if args and "=" not in args[0]:
        typed = args.pop(0)
        match = re.fullmatch(f"([eswn])([1-{seats}])(?:-([0-9]+))?", fold(typed).translate(WIND_LETTERS))
        if not match:
            raise Refusal(f"{quoted(typed)} is not a round.", f"Write it as E1 to S{seats}, or as S2-1 with a honba.")
        deal, honba = "eswn".index(match[1]) * seats + int(match[2]) - 1, honba or match[3]
    if not order.args and set(order.options) <= {"reason"}:
        raise order.misspelt("That changes nothing.")
    return Resume(
        order.text("reason"),
        deal,
        who(order.one("dealer")) if "dealer" in order.options else "",
        None if honba is None else whole(honba, "the honba", 0, 99),
        whole(order.one("sticks"), "the sticks", 0, MOST_STICKS) if "sticks" in order.options else None,
        _scores(args, who),
    )
