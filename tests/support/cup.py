"""A small tournament whose seatings are given by hand, so that its figures can be written down."""

from functools import wraps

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


def built_once(fixture):
    """For a fixture that fills a new ledger: each later test gets a copy of the file."""
    built = []

    @wraps(fixture)
    def copied(club):
        if built:
            club.path.write_bytes(built[0])
        else:
            built.append(fixture(club).path.read_bytes())
        return club

    return copied


def dues(club):
    return {one["player"]: one["due"] for one in club.json("accounts")["balances"] if one["due"]}
