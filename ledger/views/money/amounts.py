"""Amounts, terms and transfers, as every view of money shows them."""

from typing import Any

from ledger.core.language import Message, Wording, _
from ledger.game.events import Payment
from ledger.money.amounts import CLUB_ACCOUNT, OTHER_EVENINGS
from ledger.money.terms import Terms
from ledger.views.blocks import number

HEAD_SHOWN = 16  # hex digits
_IN_JSON = {CLUB_ACCOUNT: "(the club)", OTHER_EVENINGS: "(other evenings)"}
_IN_TABLES = {CLUB_ACCOUNT: _("(the club)"), OTHER_EVENINGS: _("(other evenings)")}


def account_cell(account: str) -> Wording:
    return _IN_TABLES.get(account, account)


def account_json(account: str) -> str:
    return _IN_JSON.get(account, account)


def transfer_json(transfer: Payment, unit: str) -> dict[str, Any]:
    payer, payee = account_json(transfer.payer), account_json(transfer.payee)
    return {"from": payer, "to": payee, "amount": number(transfer.points), "unit": unit}


def head_line(head: str) -> Message:
    if not head:
        return _("No head hash stands for that time, since earlier entries came in later.")
    return _("Ledger head: {head}", head=head[:HEAD_SHOWN])


def terms_json(terms: Terms) -> dict[str, Any]:
    amounts = {key: number(getattr(terms, key)) for key in ("rate", "chip", "yakitori", "bust")}
    return {**amounts, "step": number(terms.rounding), "unit": terms.unit}
