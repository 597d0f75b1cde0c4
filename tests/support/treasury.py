"""A treasurer's usual entries and questions. Under the default rules the four places are worth +50, +10, -20, -40."""

FIRST, SECOND, THIRD = "2025-01-02", "2025-01-09", "2025-01-16"
POINTS = (50, 10, -20, -40)


def result(players, date):
    """The players are in the order of their places."""
    scores = [f"{name}={40000 - 10000 * place}" for place, name in enumerate(players.split())]
    return f"result {' '.join(scores)} --date {date}"


def due(club, options="", unit="yen"):
    return {row["player"]: row["due"] for row in club.json(f"accounts {options}")["balances"] if row["unit"] == unit}


def unpaid(club):
    return [row["date"] for row in club.json("accounts")["unpaid"]]


def due_on(club, date):
    rows = club.json(f"settle --date {date} --dry-run")["balances"]
    return {row["player"]: row["due"] for row in rows if row["due"]}


def lines(club, player):
    return [(line["kind"], line["amount"], line["balance"]) for line in club.json(f"accounts {player}")["lines"]]


def listed(club, line="accounts"):
    """Who pays whom."""
    return {(row["from"], row["to"]): row["amount"] for row in club.json(line)["transfers"]}


def kitty(club, options=""):
    return {row["unit"]: row["amount"] for row in club.json(f"accounts {options}")["kitty"]}
