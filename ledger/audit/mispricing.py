"""The wrong prices that a table can put on a hand."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.language import Message, _
from ledger.scoring import payments
from ledger.scoring.payments import Price, Share, Worth, price_of, worth_of
from ledger.scoring.rules import FU, Rules


def mispricings(worth: Worth, dealer: bool, tsumo: bool, rules: Rules) -> Iterator[tuple[str, Message, Price]]:
    """Yield each wrong price for a hand, after its kind of slip and the words for how it was paid."""
    how = _("at the non-dealer's rate") if dealer else _("at the dealer's rate")
    yield "dealer rate", how, price_of(worth, not dealer, tsumo, rules)

    exact = price_of(Worth(worth.base * 100, ""), dealer, tsumo, rules)
    each, dealers = (Share(share.points // 10_000 * 100, "") for share in (exact.each, exact.dealer))
    yield "rounded down", _("rounded down"), Price(each, dealers)

    for kind, how, other in _misreadings(worth, rules):
        yield kind, how, price_of(other, dealer, tsumo, rules)


def _misreadings(worth: Worth, rules: Rules) -> Iterator[tuple[str, Message, Worth]]:
    han, fu = worth.han, worth.fu
    if not han:
        for other in _neighbouring_limits(worth):
            yield "one han off", _("as a {limit}", limit=other.name), other
        if worth.limit != "mangan":
            return
        han = 5

    likely_fus = (fu,) if fu else (30, 40)
    for likely_fu in likely_fus:
        for other_han in (han - 1, han + 1):
            if other_han:
                yield "one han off", _("as {han} han", han=other_han), worth_of(other_han, likely_fu, rules)
        if worth.limit and han <= 6:
            yield (
                "cap forgotten",
                _("by the formula, without the cap"),
                Worth(payments.uncapped_base(han, likely_fu), ""),
            )

    if fu:
        how = _("without kiriage") if rules.kiriage else _("with kiriage")
        yield "kiriage", how, worth_of(han, fu, replace(rules, kiriage=not rules.kiriage))
        for other_fu in FU:
            if 0 < abs(other_fu - fu) <= 10 and (other_fu != 25 or fu == 30):
                yield "ten fu off", _("as {fu} fu", fu=other_fu), worth_of(han, other_fu, rules)


def _neighbouring_limits(worth: Worth) -> list[Worth]:
    """Return the limits on either side of the one that is nearest to this worth."""
    limits = [*map(payments.limit_worth, payments.LIMITS), *map(payments.yakuman_worth, (1, 2))]
    nearest = min(range(len(limits)), key=lambda index: abs(limits[index].base - worth.base))
    return [limit for index, limit in enumerate(limits) if abs(index - nearest) == 1]
