"""Seats all the rounds at once, whatever the results will be.

A design gives rounds with no repeats between numbered slots. The players draw slots, and a search mends whatever the
design cannot give: more rounds than it has, teams that do not fit it, or rounds played by another field.
"""

from collections.abc import Iterator, Sequence
from random import Random

from ledger.tournament.seating.prices import price_of_plan, prices_after
from ledger.tournament.seating.room import round_the_room
from ledger.tournament.seating.search import improve
from ledger.tournament.seating.shifts import lines, shifted_rounds
from ledger.tournament.seating.starters import starter_rounds
from ledger.tournament.seating.tables import Round, Teams
from ledger.tournament.seating.teams import draw_slots
from ledger.tournament.seating.winds import with_winds

SWAPS_WEIGHED = 1_500_000


def fixed_plan(
    players: int, rounds: int, teams: Teams = (), seed: int = 0, played: Sequence[Round] = (), apart: Teams = ()
) -> list[Round]:
    """Plan the `rounds` that follow those played. First team-mates are kept apart, and then repeats are kept few.

    `played` may hold numbers from `players` up, for people who have left, and may lack those who have joined.
    The groups that are kept `apart` too may cut across the teams.
    """
    chance = Random(seed)
    present = [[player for player in sorted(team) if player < players] for team in teams]
    teams = [team for team in present if len(team) > 1]
    prices = prices_after(players, played, [*teams, *apart])
    drafts = []
    for whole in _drafts(players, len(played) + rounds, teams, chance):
        drafts.append(whole[len(played) :])
        if price_of_plan(drafts[-1], prices) == 0:
            break
    cheapest = min(drafts, key=lambda draft: price_of_plan(draft, prices))
    plan = improve(cheapest, prices, SWAPS_WEIGHED, chance)
    return with_winds(round_the_room(plan, played, chance), played, chance)


def _drafts(players: int, rounds: int, teams: Teams, chance: Random) -> Iterator[list[Round]]:
    for design, strangers in _designs(players, rounds, bool(teams)):
        slots = draw_slots(players, design[:rounds], strangers, teams, chance)
        draft: list[Round] = []
        while len(draft) < rounds:
            holder = {slot: player for player, slot in enumerate(slots)}
            for tables in design[: rounds - len(draft)]:
                draft.append(tuple(tuple(holder[slot] for slot in table) for table in tables))
            slots = _redraw(slots, teams, chance)
        yield draft


def _designs(players: int, rounds: int, has_teams: bool) -> Iterator[tuple[list[Round], Sequence[Sequence[int]]]]:
    """Yield each design with its groups of slots that never meet, such as the tables of a round that is left out."""
    if started := starter_rounds(players):
        if has_teams:
            yield started[:-1], started[-1]
        if not has_teams or len(started) <= rounds:
            yield started, [[slot] for slot in range(players)]
    shifted = shifted_rounds(players)
    if has_teams and len(shifted) > 1:
        yield shifted[:-1], shifted[-1]
    yield shifted, lines(players)


def _redraw(slots: list[int], teams: Teams, chance: Random) -> list[int]:
    """Draw other slots for another pass through a design. Each team keeps its own, which are known to suit it."""
    loners = set(range(len(slots))).difference(*teams)
    redrawn = list(slots)
    for group in [*teams, loners]:
        members = sorted(group)
        for player, donor in zip(members, chance.sample(members, len(members)), strict=True):
            redrawn[player] = slots[donor]
    return redrawn
