"""A small tournament whose seatings are given by hand, so that its figures can be written down."""

EIGHT = "Aki Ben Cho Dee Eve Fay Gen Hal"
ROUND_1 = "tournament seat cup --table Aki,Ben,Cho,Dee --table Eve,Fay,Gen,Hal"
ROUND_2 = "tournament seat cup --table Aki,Ben,Eve,Fay --table Cho,Dee,Gen,Hal"


def result(players, options=""):
    """Under EMA rules the four get +27, +8, -8 and -27."""
    scores = zip(players.split(), (42000, 33000, 27000, 18000), strict=True)
    return f"result {' '.join(f'{player}={score}' for player, score in scores)} {options}"


def table(players, options=""):
    return result(players, f"--tournament cup {options}")


def set_up(club, players=EIGHT, options=""):
    club.ok(f"tournament new cup {players} --rounds 2 --rules ema-2025 {options}")


def dues(club):
    return {one["player"]: one["due"] for one in club.json("accounts")["balances"] if one["due"]}
