"""A reason is someone's own words, unless Tenbou supplied it. Those are stored in English, and shown translated."""

from ledger.core.language import Wording, pgettext

_TENBOUS_OWN = {
    reason.template: reason
    for reason in (
        pgettext("reason", "entered twice"),
        pgettext("reason", "never played"),
        pgettext("reason", "not entered"),
        pgettext("reason", "last hand not entered"),
        pgettext("reason", "wrong winner"),
        pgettext("reason", "wrong discarder"),
        pgettext("reason", "winner and discarder swapped"),
        pgettext("reason", "ron for tsumo"),
        pgettext("reason", "wrong value"),
        pgettext("reason", "second winner not entered"),
        pgettext("reason", "riichi not logged"),
        pgettext("reason", "tapped while the ledger was away"),
        pgettext("reason", "riichi not declared"),
        pgettext("reason", "riichi on the wrong seat"),
        pgettext("reason", "riichi tile"),
        pgettext("reason", "wrong tenpai"),
        pgettext("reason", "wrong chombo"),
        pgettext("reason", "wrong order"),
        pgettext("reason", "deal passed wrongly"),
        pgettext("reason", "stick on the table"),
        pgettext("reason", "honba forgotten"),
        pgettext("reason", "honba at the wrong rate"),
        pgettext("reason", "one honba off"),
        pgettext("reason", "dealer rate"),
        pgettext("reason", "dealer's share"),
        pgettext("reason", "rounded down"),
        pgettext("reason", "cap forgotten"),
        pgettext("reason", "kiriage"),
        pgettext("reason", "one han off"),
        pgettext("reason", "ten fu off"),
        pgettext("reason", "wrong payer"),
        pgettext("reason", "share not paid"),
        pgettext("reason", "handed over"),
        pgettext("reason", "noten not paid"),
        pgettext("reason", "tenpai misread"),
        pgettext("reason", "penalty not paid"),
        pgettext("reason", "figure miscopied"),
        pgettext("reason", "slip of arithmetic"),
        pgettext("reason", "wrong payment"),
        pgettext("reason", "chombo"),
        pgettext("reason", "as it was counted"),
        pgettext("reason", "shown by a later row"),
        pgettext("reason", "as on the sheet"),
        pgettext("reason", "as the players remember"),
        pgettext("reason", "played on"),
        pgettext("reason", "counted after the game"),
        pgettext("reason", "more time"),
        pgettext("reason", "merged"),
        pgettext("reason", "two games were played"),
        pgettext("reason", "edited in the imported file"),
        pgettext("reason", "gone from the imported file"),
    )
}


def describe_reason(reason: str) -> Wording:
    return _TENBOUS_OWN.get(reason, reason)
