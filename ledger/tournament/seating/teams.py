"""Gives each player a slot of a design, so that team-mates get slots that never meet."""

from collections.abc import Sequence
from math import inf
from random import Random

from ledger.tournament.seating.prices import Prices, prices_after
from ledger.tournament.seating.tables import Round, Teams

SWAPS_WEIGHED = 60_000
WANDER = 0.02  # how often a swap is made though it is for the worse


def draw_slots(
    players: int, design: Sequence[Round], strangers: Sequence[Sequence[int]], teams: Teams, chance: Random
) -> list[int]:
    """Return each player's slot. `strangers` divides all slots into groups that do not meet in the design."""
    slots = _pack_teams(players, strangers, teams, chance)
    if not teams:
        return slots
    return _part_team_mates(slots, prices_after(players, design), teams, chance)


def _pack_teams(players: int, strangers: Sequence[Sequence[int]], teams: Teams, chance: Random) -> list[int]:
    """Put each team, largest first, into the first group that has room. Everyone else gets what is left."""
    groups = [chance.sample(group, len(group)) for group in strangers]
    chance.shuffle(groups)
    slots: dict[int, int] = {}
    for team in sorted(teams, key=len, reverse=True):
        roomy = [group for group in groups if len(group) >= len(team)]
        if roomy:
            for player in sorted(team):
                slots[player] = roomy[0].pop()
    left = [slot for group in groups for slot in group]
    chance.shuffle(left)
    for player in range(players):
        if player not in slots:
            slots[player] = left.pop()
    return [slots[player] for player in range(players)]


def _part_team_mates(slots: list[int], met: Prices, teams: Teams, chance: Random) -> list[int]:
    """Part the team-mates: again and again, someone who meets one makes the best exchange of slots that there is."""
    everyone = range(len(slots))
    mates: list[list[int]] = [[] for _player in everyone]
    for team in teams:
        for player in team:
            mates[player] = sorted(set(team) - {player})

    def clashes(player: int, slot: int) -> int:
        opponents = met[slot]
        return sum([opponents[slots[mate]] for mate in mates[player]])

    best, fewest = list(slots), inf
    work_per_step = len(slots) + sum(map(len, mates)) // 8
    for _step in range(SWAPS_WEIGHED // work_per_step):
        now = [clashes(player, slots[player]) for player in everyone]
        if sum(now) < fewest:
            best, fewest = list(slots), sum(now)
        if fewest == 0:
            break
        mover = chance.choice([player for player in everyone if now[player]])
        swaps = []
        for other in everyone:
            if other != mover and other not in mates[mover]:
                change = clashes(mover, slots[other]) + clashes(other, slots[mover]) - now[mover] - now[other]
                swaps.append((change, chance.random(), other))
        if not swaps:
            break
        change, _tie, other = min(swaps)
        if change <= 0 or chance.random() < WANDER:
            slots[mover], slots[other] = slots[other], slots[mover]
    return best
