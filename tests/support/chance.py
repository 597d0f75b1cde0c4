"""Seeded random rules and hands. A hand is as `tests.model` takes it, but with names for seats."""

from ledger.scoring.presets import preset, preset_names
from ledger.scoring.settings import KEYS, choices, with_settings

NAMES = ["Aki", "Ben", "Cho", "Dee"]
VALUES = [(1, 30), (1, 40), (2, 30), (2, 110), (3, 25), (3, 30), (3, 60), (4, 30), (4, 40), (6, 30), (8, 30), (13, 30)]


def random_rules(dice, seats=None):
    """A preset's name, settings for it, and the rules that they make."""
    name = dice.choice([name for name in preset_names() if seats in (None, preset(name).seats)])
    keys = [key for key in KEYS if choices(key) and key != "seats"]
    settings = ["chombo_points=12000", *(f"{key}={dice.choice(choices(key))}" for key in dice.sample(keys, 8))]
    settings.append(f"honba={dice.choice([300, 300, 0, 600, 1500])}")
    if preset(name).seats == 4 and dice.random() < 0.2:
        settings.append("uma=floating")
    return name, settings, with_settings(preset(name), settings)


def rules_options(name, settings):
    return f"--rules {name} " + " ".join(f"--set {setting}" for setting in settings)


def random_hand(dice, players, rules):
    first, second, *rest = dice.sample(players, len(players))
    riichi = [player for player in players if dice.random() < 0.2]
    kind = dice.choices(["ron", "tsumo", "draw", "abort", "chombo"], [9, 6, 4, rules.aborts, 1])[0]
    hand = {"kind": kind, "riichi": riichi, "wins": {first: dice.choice(VALUES)}}
    if kind == "ron":
        hand |= {"from": second, "tile": second in riichi and dice.random() < 0.5}
        others = {"head-bump": 0, "double": 1, "triple": 2}[rules.multi_ron]
        hand["wins"] |= {player: dice.choice(VALUES) for player in rest[:others] if dice.random() < 0.15}
    if kind in ("ron", "tsumo") and rules.pao_scope != "none" and dice.random() < 0.03:
        hand |= {"wins": {first: ("yakuman", 0)}, "pao": rest[0]}
    tenpai = [player for player in players if player in riichi or dice.random() < 0.3]
    nagashi = []
    if rules.nagashi and dice.random() < 0.1:
        nagashi.append(first)
    return hand | {"tenpai": tenpai, "nagashi": nagashi, "by": first}


def outcome(hand):
    """The hand as an entry, without its riichi."""
    kind = hand["kind"]
    wins = " ".join(f"{player} {han}/{fu}" if fu else f"{player} {han}" for player, (han, fu) in hand["wins"].items())
    pao = f" --pao {hand['pao']}" if "pao" in hand else ""
    if kind == "ron":
        tile = " --riichi-tile" if hand["tile"] else ""
        return f"ron {wins} --from {hand['from']}{pao}{tile}"
    if kind == "draw":
        return " ".join(["draw", *hand["tenpai"], *(f"--nagashi {player}" for player in hand["nagashi"])])
    return {"tsumo": f"tsumo {wins}{pao}", "abort": "abort four-kans", "chombo": f"chombo {hand['by']}"}[kind]


def entry(hand):
    return f"{outcome(hand)} --riichi {','.join(hand['riichi']) or 'none'}"


def mapped(hand, new):
    """The same hand with each player passed through `new`."""
    changes = {key: [new(one) for one in hand[key]] for key in ("riichi", "tenpai", "nagashi")}
    changes |= {key: new(hand[key]) for key in ("from", "pao", "by") if key in hand}
    return hand | changes | {"wins": {new(one): value for one, value in hand["wins"].items()}}
