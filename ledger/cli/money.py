"""Settling up."""

from functools import partial
from typing import Any

import click
from msgspec.structs import asdict

from ledger import words
from ledger.book import settling
from ledger.book.clock import read_day
from ledger.cli import options
from ledger.cli.club import record
from ledger.cli.options import example
from ledger.cli.session import Session, pass_session
from ledger.cli.terminal import present, tell
from ledger.club.evening import terms_for
from ledger.club.events import Terms
from ledger.entry.entries import pairs
from ledger.figures import thousandths, whole
from ledger.refusal import Refusal
from ledger.views import money as views
from ledger.views.blocks import Text, number

_AMOUNTS = ("rate", "step", "chip", "yakitori", "bust")
_evening = click.option("--date", metavar="DATE", help="The evening; else the last with a finished game.")
_terms = options.several(
    click.option("--rate", metavar="AMOUNT", help="What one point is worth."),
    click.option("--unit", metavar="WORD", help="What the amounts are in."),
    click.option("--round", "step", metavar="AMOUNT", help="Round each balance to this; else 0.01."),
    click.option("--chip-value", "chip", metavar="AMOUNT", help="What one chip is worth."),
    click.option("--yakitori", metavar="POINTS", help="Paid for winning no hand in a game, to those who won one."),
    click.option("--bust-bonus", "bust", metavar="POINTS", help="Paid for going bust, to whoever caused it."),
)


def _amount(text: str, what: str, zero: bool = True) -> int:
    amount = thousandths(text, what)
    if amount < 0 or not (amount or zero):
        raise Refusal(f"{text} cannot be {what}.", "Give an amount above 0.")
    return amount


def _changes(given: dict[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {key: _amount(given[key], "that amount", key != "step") for key in _AMOUNTS if given[key]}
    if given["unit"]:
        changes["unit"] = words.note(given["unit"], 20)
    if given.get("chips"):
        typed = [part for text in given["chips"] for part in text.split(",")]
        changes["chips"] = tuple((player, whole(chips, "the chips")) for player, chips in pairs(typed))
    if given.get("costs"):
        changes["costs"] = tuple((player, _amount(cost, "a cost")) for player, cost in pairs(given["costs"]))
    return changes


@click.command(epilog=example("settle", "settle --rate 50 --unit yen --cost aki=2400 --chat"))
@_evening
@_terms
@click.option("--chips", multiple=True, metavar="A=N,B=N", help="The chips that each player won or lost.")
@click.option("--cost", "costs", multiple=True, metavar="PLAYER=AMOUNT", help="What a player paid for everyone.")
@click.option("--paid", is_flag=True, help="Record that all these transfers were made.")
@click.option("--chat", is_flag=True, help="Print a short form to paste into a chat.")
@click.option("--dry-run", is_flag=True, help="Do not keep these terms or payments.")
@options.several(options.as_json, pass_session)
def settle(
    session: Session, date: str | None, paid: bool, chat: bool, dry_run: bool, as_json: bool, **given: Any
) -> None:
    """Terms given here are kept for this evening, and recorded payments are allowed for. `terms` sets the club's."""
    changes = _changes(given)
    keep = bool(changes or paid) and not dry_run

    work = partial(settling.settled, date=read_day(date) if date else None, changes=changes, keep=keep, paid=paid)
    if keep:
        settlement = session.book.write(work)
    else:
        with session.book.reading() as ledger:
            settlement = work(ledger)
    present(
        as_json,
        lambda: (views.chat if chat else views.settlement)(settlement),
        lambda: views.settlement_json(settlement),
    )
    if keep:
        tell("These transfers are recorded as paid." if paid else "These terms are kept for this evening.")


@click.command(epilog=example("pay ben aki 12.5"))
@click.argument("payer")
@click.argument("payee")
@click.argument("amount")
@_evening
@options.several(options.as_json, pass_session)
def pay(session: Session, payer: str, payee: str, amount: str, date: str | None, as_json: bool) -> None:
    """AMOUNT is in the evening's unit. The club's own account is called `club`."""
    day = read_day(date) if date else None
    record(
        session,
        as_json,
        lambda ledger: settling.payment(ledger, day, payer, payee, _amount(amount, "a payment", zero=False)),
    )


@click.command(epilog=example("terms --rate 50 --unit yen --round 10"))
@_terms
@options.several(options.as_json, pass_session)
def terms(session: Session, as_json: bool, **given: Any) -> None:
    """They hold for every evening that has no terms or payments of its own."""
    if changes := _changes(given):
        record(session, as_json, partial(settling.club_terms, changes=changes))
        return
    with session.book.reading() as ledger:
        current = terms_for(ledger.club(Terms), None)
    figures = {key: number(amount) for key, amount in asdict(current).items() if key in _AMOUNTS}
    present(
        as_json,
        lambda: [Text(f"Evenings are settled: {views.terms_text(current)}.")],
        lambda: figures | {"unit": current.unit},
    )


COMMANDS = options.commands(settle, pay, terms)
