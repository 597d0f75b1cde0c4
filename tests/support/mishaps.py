"""Seeded games in which one thing went wrong, and a table that remembers what really happened.

Everything here is worked out by `tests.model`. Nothing comes from the audit.
"""

from copy import deepcopy
from dataclasses import dataclass, field

from tests.support.chance import NAMES, entry, mapped, random_hand
from tests.support.model import Model, up

VALUES = [(1, 30), (1, 40), (2, 30), (2, 40), (2, 50), (3, 25), (3, 30), (3, 40), (4, 30), (4, 40), (6, 30), (8, 30)]
WINS = ("ron", "tsumo")


@dataclass
class Table:
    """`hands` are as they were played. `log` has each as it was entered, with its index among those."""

    rules: object
    hands: list
    log: list
    standing: list = field(default_factory=list)  # in riichi in the hand being played, and not entered
    wrong_deal_after: int | None = None
    slip: dict | None = None  # the index of a `hand`, and the `changes` to it and to the table that it was `paid` at

    @property
    def players(self):
        return NAMES[: self.rules.seats]

    def states(self):
        """The table before each hand, and after the last. Nothing if the game cannot have gone this way."""
        model = Model(self.rules)
        states = [deepcopy(model)]
        for index, hand in enumerate(self.hands):
            if model.over or any(model.scores[NAMES.index(player)] < 1000 for player in hand["riichi"]):
                return []
            model.play(mapped(hand, NAMES.index))
            if index == self.wrong_deal_after:
                pass_the_deal_wrongly(model, states[-1], hand)
            states.append(deepcopy(model))
        for player in self.standing:
            if model.scores[NAMES.index(player)] < 1000:
                return []
            states[-1].collect(NAMES.index(player), -1)
        return states

    def trays(self):
        states = self.states()
        if not self.slip:
            return held(states[-1])
        model = Model(self.rules)
        for index, hand in enumerate(self.hands):
            model.deal, model.honba, model.over = states[index].deal, states[index].honba, False
            if index == self.slip["hand"]:
                pay_amiss(model, hand, self.slip)
            else:
                model.play(mapped(hand, NAMES.index))
        model.over = states[-1].over
        return held(model)

    def entries(self):
        return [entry(hand) for _index, hand in self.log]

    def answer(self, key):
        """Questions number the hands as the log does."""
        topic, number, *words = key.split()
        number, order = int(number), [index for index, _hand in self.log]
        if topic == "missing":
            return words == self.missing_before(number)
        if topic == "repaid":
            return False
        if number > len(order):
            unlogged = self.hands[-1]["riichi"] if len(self.hands) - 1 not in order else self.standing
            return topic == "riichi" and words[0] in unlogged
        index = order[number - 1]
        hand, state = self.hands[index], self.states()[index]
        winners = hand["wins"] if hand["kind"] in WINS else {}
        match topic, words:
            case "riichi" | "tenpai", [player]:
                return player in hand[topic]
            case "winner", [player]:
                return player in winners
            case "discarder", [player]:
                return hand["kind"] == "ron" and hand["from"] == player
            case "chombo", [player]:
                return hand["kind"] == "chombo" and hand["by"] == player
            case "tsumo", []:
                return hand["kind"] == "tsumo"
            case "riichi-tile", []:
                return hand["kind"] == "ron" and hand["tile"]
            case "value", [player, points]:
                return player in winners and call(state, hand, player) == points
            case "played", []:
                return index not in order[: number - 1]
            case "order", []:
                return order[number] < index
            case "dealer", [player]:
                return NAMES[state.dealer] == player
            case "sticks", _:
                gap = [tray - due for tray, due in zip(self.trays(), held(self.states()[-1]), strict=True)]
                return bool(self.slip) and self.slip["hand"] == index and list(map(int, words)) == gap
        raise AssertionError(f"The table does not understand: {key}")

    def missing_before(self, number):
        index = number - 1
        if index >= len(self.hands) or index in dict(self.log):
            return None
        hand, state = self.hands[index], self.states()[index]
        wins = [word for player in hand["wins"] for word in (player, call(state, hand, player))]
        facts = {
            "ron": [*wins, hand.get("from")],
            "tsumo": wins,
            "draw": hand["tenpai"],
            "abort": [],
            "chombo": [hand["by"]],
        }
        return [hand["kind"], *facts[hand["kind"]]]


def held(model):
    return model.final_scores() if model.over else model.scores


def call(state, hand, player):
    seat, base = NAMES.index(player), state.base(*hand["wins"][player])
    if hand["kind"] == "ron":
        return str(up(base * (6 if seat == state.dealer else 4)))
    shares = state.shares(seat, base).values()
    return f"{max(shares)}all" if seat == state.dealer else f"{min(shares)}/{max(shares)}"


def pass_the_deal_wrongly(model, before, hand):
    if model.deal != before.deal:
        model.deal, model.honba = before.deal, before.honba + 1
        return
    model.deal += 1
    if hand["kind"] in WINS:
        model.honba = 0


def pay_amiss(model, hand, slip):
    vars(model).update(slip.get("table", {}))
    left = model.sticks if slip.get("sticks left") else 0
    model.sticks -= left
    model.play(mapped(hand | slip.get("changes", {}), NAMES.index))
    model.sticks += left


def random_table(dice, rules):
    model, hands, players = Model(rules), [], NAMES[: rules.seats]
    length = dice.randint(4, 14)
    while not model.over and len(hands) < length:
        hand = random_hand(dice, players, rules)
        if "pao" not in hand:
            hand["wins"] = {player: dice.choice(VALUES) for player in hand["wins"]}
        hands.append(hand)
        model.play(mapped(hand, NAMES.index))
    return Table(rules, hands, list(enumerate(hands)))


def misentered(kind, dice, hand, players):
    """What the log has in place of a hand's own facts, or nothing if this mistake cannot be made in it."""
    (winner, value), *others = hand["wins"].items()
    won = hand["kind"] in WINS and not others and "pao" not in hand
    ron = won and hand["kind"] == "ron" and not hand["tile"]
    bystander = dice.choice([player for player in players if player not in (winner, hand.get("from"))])
    anyone, riichi = dice.choice(players), hand["riichi"]
    may_declare = [one for one in players if one not in riichi and (hand["kind"] != "draw" or one in hand["tenpai"])]
    but_anyone = [player for player in riichi if player != anyone]
    match kind:
        case "wrong winner" if won:
            return {"wins": {bystander: value}}
        case "wrong discarder" if ron:
            return {"from": bystander}
        case "winner and discarder swapped" if ron:
            return {"wins": {hand["from"]: value}, "from": winner}
        case "ron for tsumo" if won and hand["kind"] == "tsumo":
            return {"kind": "ron", "from": bystander, "tile": False}
        case "tsumo for ron" if ron:
            return {"kind": "tsumo"}
        case "wrong value" if won:
            return {"wins": {winner: dice.choice(VALUES)}}
        case "riichi missing" if anyone in riichi:
            return {"riichi": but_anyone, "tile": False}
        case "riichi extra" if may_declare:
            return {"riichi": [*riichi, dice.choice(may_declare)]}
        case "riichi on the wrong seat" if anyone in riichi and may_declare and not hand.get("tile"):
            return {"riichi": [*but_anyone, dice.choice(may_declare)]}
        case "wrong tenpai" if hand["kind"] == "draw" and anyone not in riichi:
            return {"tenpai": [player for player in players if (player in hand["tenpai"]) != (player == anyone)]}
    return None


def mispaid(kind, dice, hand, state):
    """How a hand's sticks changed hands, or nothing if this slip cannot be made in it."""
    players = NAMES[: state.n]
    (winner, (han, fu)), *others = hand["wins"].items()
    won, seat = hand["kind"] in WINS and not others and "pao" not in hand, NAMES.index(winner)
    draw = hand["kind"] == "draw" and not hand["nagashi"]
    bystander = dice.choice([player for player in players if player not in (winner, hand.get("from"))])
    anyone = dice.choice(players)
    match kind:
        case "honba forgotten" if won:
            return {"table": {"honba": 0}}
        case "one honba off" if won and state.honba:
            return {"table": {"honba": state.honba + 1}}
        case "dealer rate" if won:
            return {"table": {"deal": NAMES.index(bystander) if seat == state.dealer else seat}}
        case "dealer's share" if won and hand["kind"] == "tsumo" and seat != state.dealer:
            return {"table": {"deal": NAMES.index(bystander)}}
        case "one han off" if won:
            return {"changes": {"wins": {winner: (max(1, han + dice.choice([-1, 1])), fu)}}}
        case "ten fu off" if won and fu != 25:
            return {"changes": {"wins": {winner: (han, fu + 10)}}}
        case "wrong payer" if won and hand["kind"] == "ron" and not hand["tile"]:
            return {"changes": {"from": bystander}}
        case "noten not paid" if draw:
            return {"changes": {"tenpai": []}}
        case "tenpai misread" if draw:
            return {"changes": {"tenpai": list({*hand["tenpai"]} ^ {anyone})}}
        case "stick not put down" if anyone in hand["riichi"]:
            return {"changes": {"riichi": [player for player in hand["riichi"] if player != anyone]}}
        case "sticks not collected" if won:
            return {"sticks left": True}
    return None


def plant(kind, dice, table):
    """Whether it could be done at the hand that the dice chose."""
    index, last = dice.randrange(len(table.hands)), len(table.hands) - 1
    hand, states = table.hands[index], table.states()
    if kind == "entered twice":
        table.log.insert(index, table.log[index])
    elif kind == "not entered" and index < last:
        del table.log[index]
    elif kind == "last hand not entered":
        del table.log[last]
    elif kind == "wrong order" and index < last:
        table.log.insert(index, table.log.pop(index + 1))
    elif kind == "deal passed wrongly" and index < last:
        table.wrong_deal_after = index
    elif kind == "stick on the table" and not states[-1].over:
        table.standing = [dice.choice(table.players)]
    elif changes := misentered(kind, dice, hand, table.players):
        table.log[index] = index, hand | changes
    elif slip := mispaid(kind, dice, hand, states[index]):
        table.slip = slip | {"hand": index}
    else:
        return False
    return True


def with_mishap(kind, dice, rules):
    """A table whose log can be entered to its end, and whose trays do not agree with that log."""
    while True:
        table = random_table(dice, rules)
        if not table.states() or not plant(kind, dice, table) or not table.states():
            continue
        logged = Table(rules, [hand for _index, hand in table.log], []).states()
        if logged and held(logged[-1]) != table.trays():
            return table
