"""A second, plain implementation of the rules, with no transfers and no events, for random games to be held against.

A hand is a dict: `kind`, `riichi`, and whatever its kind needs. Seats are numbers.
"""

from math import ceil


def up(points):
    return ceil(points / 100) * 100


FLOATING_UMA = {
    0: (8000, 4000, -4000, -8000),
    1: (12000, -1000, -3000, -8000),
    2: (8000, 4000, -4000, -8000),
    3: (8000, 3000, 1000, -12000),
    4: (0, 0, 0, 0),
}


def dealt_out(points, seats):
    """Evenly in steps of 100, with the earlier seats taking one step more."""
    steps, spare = divmod(points // 100, len(seats))
    shares = dict.fromkeys(seats, steps * 100)
    for seat in seats[:spare]:
        shares[seat] += 100
    return shares


def rounded(score, rounding):
    if score < 0:
        return -rounded(-score, rounding)
    thousands, rest = divmod(score, 1000)
    if rest >= {"up": 1, "half-up": 500, "half-down": 600, "down": 1000}[rounding]:
        thousands += 1
    return thousands * 1000


class Model:
    def __init__(self, rules):
        self.rules, self.n = rules, rules.seats
        self.scores, self.penalties = [rules.start] * self.n, [0] * self.n
        self.deal = self.honba = self.sticks = self.lost = 0
        self.over = False

    @property
    def dealer(self):
        return self.deal % self.n

    @property
    def honba_part(self):
        """What the honba on the table cost each opponent."""
        return self.honba * self.rules.honba // 3

    def base(self, han, fu):
        if han == "yakuman" or (han >= 13 and self.rules.kazoe):
            return 8000
        for least, base in ((11, 6000), (8, 4000), (6, 3000), (5, 2000)):
            if han >= least:
                return base
        if self.rules.kiriage and (han, fu) in ((4, 30), (3, 60)):
            return 2000
        return min(2000, fu * 2 ** (han + 2))

    def pay(self, payer, payee, points):
        self.scores[payer] -= points
        self.scores[payee] += points

    def shares(self, winner, base):
        shares = {
            seat: up(base * (2 if self.dealer in (seat, winner) else 1)) for seat in range(self.n) if seat != winner
        }
        extra = 0
        if self.n == 3 and not self.rules.tsumo_loss:
            absent_share = up(base * (2 if winner == self.dealer else 1))
            extra = up(absent_share / 2)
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
        if not repeats:
            self.deal += 1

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
                self.pay(payer, seat, self.honba_part * (self.n - 1))
        for seat in hand["riichi"]:
            if (seat == loser and hand["tile"]) or (seat in winners and self.rules.multi_ron_sticks == "own"):
                self.collect(seat, 1)
        self.collect(winners[0], self.sticks)
        return self.dealer in winners

    def tsumo(self, hand):
        ((winner, value),) = hand["wins"].items()
        for seat, share in self.shares(winner, self.base(*value)).items():
            self.pay(hand.get("pao", seat), winner, share + self.honba_part)
        self.collect(winner, self.sticks)
        return winner == self.dealer

    def draw(self, hand):
        tenpai = hand["tenpai"]
        for winner in hand["nagashi"]:
            for seat, share in self.shares(winner, 2000).items():
                self.pay(seat, winner, share)
        if 0 < len(tenpai) < self.n and not hand["nagashi"]:
            for seat in range(self.n):
                if seat in tenpai:
                    self.scores[seat] += self.rules.noten // len(tenpai)
                else:
                    self.scores[seat] -= self.rules.noten // (self.n - len(tenpai))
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

    def places(self):
        places = []
        for seat, score in enumerate(self.scores):
            ahead = sum(other > score for other in self.scores)
            if self.rules.ties == "seat":
                ahead += self.scores[:seat].count(score)
            places.append(ahead + 1)
        return places

    def seats_in(self, place):
        return [seat for seat, own in enumerate(self.places()) if own == place]

    def final_scores(self):
        """With the leftover sticks."""
        scores = list(self.scores)
        if self.rules.leftover_sticks == "first":
            for seat, share in dealt_out(1000, self.seats_in(1)).items():
                scores[seat] += share * self.sticks
        return scores

    def rounded_scores(self):
        """First place takes what remains of the total once the others are rounded. Tied leaders share that."""
        scores, leaders = self.final_scores(), self.seats_in(1)
        if self.rules.rounding == "none":
            return scores
        others = {seat: rounded(score, self.rules.rounding) for seat, score in enumerate(scores) if seat not in leaders}
        everyone = others | dealt_out(sum(scores) - sum(others.values()), leaders)
        return [everyone[seat] for seat in range(self.n)]

    def afloat(self):
        return sum(score >= self.rules.return_ for score in self.final_scores())

    def uma(self):
        if self.rules.uma == "floating":
            return FLOATING_UMA[self.afloat()] if self.afloat() or self.rules.none_afloat else (0, 0, 0, 0)
        return self.rules.uma

    def points(self):
        """The result if play stopped now, in thousandths of a point."""
        prizes = list(self.uma())
        prizes[0] += (self.rules.return_ - self.rules.start) * self.n
        points = [score - self.rules.return_ for score in self.rounded_scores()]
        for place in set(self.places()):
            seats = self.seats_in(place)
            pool = sum(prizes[place - 1 : place - 1 + len(seats)])
            for seat, share in dealt_out(pool, seats).items():
                points[seat] += share
        return [own - penalty for own, penalty in zip(points, self.penalties, strict=True)]
