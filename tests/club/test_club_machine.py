"""Random members, games, corrections and revokes, against a model that keeps only lists of names."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.support.club import Club

NAMES = ["Aki", "Ben", "Cho", "Dee", "Eve", "Fay", "Gus", "Hal"]
SCORES = (40000, 30000, 20000, 10000)
POINTS = (50, 10, -20, -40)

names = st.sampled_from(NAMES)
tables = st.permutations(NAMES).map(lambda order: order[:4])
picks = st.integers(0, 11)


class ClubMachine(RuleBasedStateMachine):
    """A game is a stack of seatings, the last of which stands. An empty seating is a void game."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.club = Club(Path(self.folder.name) / "club.db")
        self.games = []
        self.namings = {}  # by entry: a name, and what its bearer is called from then on
        self.penalties = {}  # by entry
        self.changed = False

    def teardown(self):
        self.folder.cleanup()

    def person(self, name):
        called = {name: name for name in NAMES}
        for old, new, renames in self.namings.values():
            joined = {called[old], called[new]}
            kept = new if renames else called[new]
            called = {name: kept if now in joined else now for name, now in called.items()}
        return called[name]

    def apart(self, seating):
        return len(set(map(self.person, seating))) == len(seating)

    def members(self):
        return {row["player"] for row in self.club.json("members")["members"]}

    def entries(self):
        return self.club.json("history --club")["entries"]

    def tried(self, line, allowed=None):
        """Whether it was accepted. The model says so beforehand where it can tell."""
        before = self.club.path.read_bytes()
        done = self.club.run(line)
        accepted = done.exit_code == 0
        assert allowed in (None, accepted), f"{line}: {done.output}"
        assert accepted or self.club.path.read_bytes() == before
        self.changed = accepted
        return accepted

    @initialize(seating=tables)
    def first_game(self, seating):
        self.club.ok("terms --rate 1")
        self.play(seating)

    @rule(seating=tables)
    def play(self, seating):
        figures = " ".join(f"{name}={score}" for name, score in zip(seating, SCORES, strict=True))
        if self.tried(f"result {figures}", self.apart(seating)):
            self.games.append([[], list(map(self.person, seating))])

    @rule(pick=picks, verb=st.sampled_from(["alias", "rename"]), other=picks)
    def give_a_name(self, pick, verb, other):
        members = sorted(self.members())
        if members and (free := [name for name in NAMES if self.person(name) not in members]):
            member, name = members[pick % len(members)], free[other % len(free)]
            self.tried(f"members {verb} {member} {name}", True)
            naming = (member, name, True) if verb == "rename" else (name, member, False)
            self.namings[self.entries()[-1]["id"]] = naming

    @rule(pick=picks, other=names)
    def merge(self, pick, other):
        if self.person(other) not in self.members():
            self.tried(f"members add {other}", True)
        members, other = sorted(self.members()), self.person(other)
        member = members[pick % len(members)]
        met = any({member, other} <= set(map(self.person, stack[-1])) for stack in self.games)
        if self.tried(f"members merge {other} {member}", member != other and not met):
            self.namings[self.entries()[-1]["id"]] = (other, member, False)

    @rule(name=names)
    def penalty(self, name):
        if self.tried(f"penalty {name} 5 --reason late", self.person(name) in self.members()):
            self.penalties[self.entries()[-1]["id"]] = self.person(name)

    @rule(pick=picks)
    def void(self, pick):
        index = pick % len(self.games)
        if self.tried(f"void game --game {index + 1} --reason practice", bool(self.games[index][-1])):
            self.games[index].append([])

    @rule(pick=picks, seat=st.integers(0, 3), name=names)
    def reseat(self, pick, seat, name):
        index = pick % len(self.games)
        if seating := list(self.games[index][-1]):
            old, seating[seat] = seating[seat], self.person(name)
            if self.tried(f"reseat {old}={name} --game {index + 1} --reason substitute", self.apart(seating)):
                self.games[index].append(seating)

    @rule(pick=picks)
    def undo(self, pick):
        index = pick % len(self.games)
        stack = self.games[index]
        if self.tried(f"undo --game {index + 1}", len(stack) > 1 and self.apart(stack[-2])):
            stack.pop()

    @precondition(lambda self: self.namings or self.penalties)
    @rule(pick=picks)
    def revoke(self, pick):
        entries = [*self.namings, *self.penalties]
        self.revoked(entries[pick % len(entries)])

    @rule(pick=picks)
    def revoke_a_late_entry(self, pick):
        entries = self.entries()
        self.revoked(entries[-1 - pick % len(entries)]["id"])

    def revoked(self, entry):
        if self.tried(f"revoke {entry} --reason mistake", True if entry in self.penalties else None):
            self.namings.pop(entry, None)
            self.penalties.pop(entry, None)

    @invariant()
    def agrees_with_the_model(self):
        if not self.changed:
            return
        totals = dict.fromkeys(map(self.person, self.penalties.values()), 0)
        for name in self.penalties.values():
            totals[self.person(name)] -= 5
        for stack in self.games:
            assert self.apart(stack[-1])
            for name, points in zip(stack[-1], POINTS, strict=False):
                totals[self.person(name)] = totals.get(self.person(name), 0) + points
        assert self.club.points() == totals
        assert set(totals) <= self.members()
        assert self.club.json("verify")["faults"] == []


TestClub = ClubMachine.TestCase
TestClub.settings = settings(max_examples=5, stateful_step_count=25)
