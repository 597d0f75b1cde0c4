"""How readily each thing goes wrong. These are estimates: they say where to ask first, and prove nothing."""

CERTAIN = 10**15  # odds are whole parts of this

# In a thousand hands that allow it.
RATES = {
    # With the sticks.
    "honba forgotten": 30,
    "honba at the wrong rate": 40,
    "one honba off": 4,
    "dealer rate": 12,
    "dealer's share": 30,
    "rounded down": 20,
    "cap forgotten": 40,
    "kiriage": 60,
    "one han off": 12,
    "ten fu off": 16,
    "wrong payer": 20,
    "share not paid": 2,
    "noten not paid": 40,
    "tenpai misread": 40,
    "penalty not paid": 20,
    "stick not put down": 14,
    "stick not taken back": 14,
    "sticks not collected": 6,
    "sticks to the wrong player": 3,
    "leftover sticks": 60,
    "repayment not made": 200,
    # In the log.
    "entered twice": 300,
    "never played": 1,
    "not entered": 15,
    "last hand not entered": 60,
    "wrong winner": 10,
    "wrong discarder": 10,
    "winner and discarder swapped": 5,
    "ron for tsumo": 10,
    "wrong value": 15,
    "second winner not entered": 1,
    "riichi not logged": 20,
    "riichi not declared": 5,
    "riichi on the wrong seat": 10,
    "riichi tile": 20,
    "wrong tenpai": 40,
    "wrong chombo": 10,
    "wrong order": 2,
    "deal passed wrongly": 5,
    "stick on the table": 30,
    "repayment not entered": 500,
}


def chance(kind: str, share: int = 1, among: int = 1) -> int:
    """Return the odds of one way to go wrong. A kind's rate is shared between its ways in a hand."""
    return RATES[kind] * CERTAIN * share // (1000 * among)


def chance_of_both(first: int, second: int) -> int:
    return first * second // CERTAIN
