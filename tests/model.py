"""A second, plain implementation of the rules, with no transfers and no events, for random games to be held against.

A hand is a dict: `kind`, `riichi`, and whatever its kind needs. Seats are numbers.
"""

from math import ceil


def up(points):
    return ceil(points / 100) * 100


class Model:
    def __init__(self, rules):
        self.rules, self.n = rules, rules.seats
        self.scores, self.penalties = [rules.start] * self.n, [0] * self.n
        self.deal = self.honba = self.sticks = self.lost = 0
        self.over = False

    @property
    def dealer(self):
        return self.deal % self.n

    def base(self, han, fu):
        if han == "yakuman":
            return 8000
        if han >= 5:
            return (
                8000
                if han >= 13 and self.rules.kazoe
                else 6000
                if han >= 11
                else 4000
                if han >= 8
                else 3000
                if han >= 6
                else 2000
            )
        return 2000 if self.rules.kiriage and (han, fu) in ((4, 30), (3, 60)) else min(2000, fu * 2 ** (han + 2))

    def pay(self, payer, payee, points):
        self.scores[payer] -= points
        self.scores[payee] += points

    def shares(self, winner, base):
        shares = {
            seat: up(base * (2 if self.dealer in (seat, winner) else 1)) for seat in range(self.n) if seat != winner
        }
        extra = (
            up(up(base * (2 if winner == self.dealer else 1)) / 2) if self.n == 3 and not self.rules.tsumo_loss else 0
        )
        return {seat: share + extra for seat, share in shares.items()}

    def play(self, hand):
        assert not self.over
        for seat in hand["riichi"]:
            self.scores[seat] -= 1000
            self.sticks += 1
        repeats = getattr(self, hand["kind"])(hand)
        if hand["kind"] != "chombo":
            self.honba = self.honba + 1 if repeats or hand["kind"] == "draw" else 0
        rules, last = self.rules, self.n * (2 if self.rules.length == "south" else 1) - 1
        if min(self.scores) < {"never": -(10**9), "below-zero": 0, "at-zero": 1}[rules.bust]:
            self.over = True
        elif self.deal >= last and hand["kind"] not in ("abort", "chombo"):
            if repeats:
                self.over = (
                    rules.yame
                    and self.scores.index(max(self.scores)) == self.dealer
                    and max(self.scores) >= rules.target
                )
            else:
                self.over = max(self.scores) >= rules.target or self.deal == last + self.n
        self.deal += not repeats

    def ron(self, hand):
        loser, pao = hand["from"], hand.get("pao")
        winners = sorted(hand["wins"], key=lambda seat: (seat - loser) % self.n)
        for seat in winners:
            points, payer = up(self.base(*hand["wins"][seat]) * (6 if seat == self.dealer else 4)), loser
            self.pay(loser, seat, points)
            if pao is not None:
                self.pay(pao, loser, points // 2)
                payer = pao if self.rules.pao_honba == "liable" else loser
            if seat == winners[0] or self.rules.multi_ron_honba == "each":
                self.pay(payer, seat, self.honba * 100 * (self.n - 1))
        for seat in hand["riichi"]:
            if (seat == loser and hand["tile"]) or (seat in winners and self.rules.multi_ron_sticks == "own"):
                self.collect(seat, 1)
        self.collect(winners[0], self.sticks)
        return self.dealer in winners

    def tsumo(self, hand):
        ((winner, value),) = hand["wins"].items()
        for seat, share in self.shares(winner, self.base(*value)).items():
            self.pay(hand.get("pao", seat), winner, share + 100 * self.honba)
        self.collect(winner, self.sticks)
        return winner == self.dealer

    def draw(self, hand):
        tenpai = hand["tenpai"]
        for winner in hand["nagashi"]:
            for seat, share in self.shares(winner, 2000).items():
                self.pay(seat, winner, share)
        for seat in range(self.n) if 0 < len(tenpai) < self.n and not hand["nagashi"] else ():
            self.scores[seat] += self.rules.noten // (len(tenpai) if seat in tenpai else len(tenpai) - self.n)
        return self.dealer in tenpai and self.rules.renchan == "tenpai"

    def abort(self, hand):
        return True

    def chombo(self, hand):
        for seat in hand["riichi"]:
            self.collect(seat, 1)
        if self.rules.chombo == "mangan":
            for seat, share in self.shares(hand["by"], 2000).items():
                self.pay(hand["by"], seat, share)
        elif self.rules.chombo == "score":
            self.scores[hand["by"]] -= self.rules.chombo_points
            self.lost += self.rules.chombo_points
        else:
            self.penalties[hand["by"]] += self.rules.chombo_points
        return True

    def collect(self, seat, sticks):
        self.scores[seat] += 1000 * sticks
        self.sticks -= sticks
