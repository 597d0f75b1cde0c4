"""Hands given as yaku or tiles, and their fu."""

import random
import re
import subprocess
import sys

import pytest

from ledger.core.language import Message
from ledger.core.refusal import Refusal
from ledger.scoring import tiles
from ledger.scoring.forms import Call, HanAndFu, Limit, Tiles, YakuList, parse_value
from ledger.scoring.presets import preset
from ledger.scoring.reading import Situation
from ledger.scoring.settings import with_settings
from ledger.scoring.values import score_of
from ledger.scoring.yaku import DORA, YAKU, yaku_name
from ledger.views.scoring.working import FU_PARTS
from tests.support.club import flat


@pytest.mark.parametrize(
    ("words", "han", "fu", "total"),
    [
        ("riichi,pinfu,tanyao,dora1", 4, 30, 7700),
        ("立直、平和、断幺九、ドラ1", 4, 30, 7700),
        ("Reach,All-Simples,pinfu,1dora", 4, 30, 7700),
        ("riichi,pinfu --tsumo", 3, 20, 2700),
        ("tsumo,iipeiko,30fu", 2, 30, 2000),
        ("chiitoi", 2, 25, 1600),
        ("honitsu,haku,40fu", 4, 40, 8000),
        ("open,honitsu,haku,40fu", 3, 40, 5200),
        ("open,chinitsu", 5, None, 8000),
        ("open,sanshoku,chanta,30fu", 2, 30, 2000),
        ("riichi,tanyao,dora2", 4, None, 8000),  # a closed ron without pinfu has 40 fu at least
        ("open,tanyao,dora3 --rules m-league", 4, None, 8000),  # 30 fu is a mangan already
        ("open,toitoi,dora1,mangan", 3, None, 8000),
        ("east,40fu --dealer", 2, 40, 3900),
        ("open,seat-wind,30fu --dealer", 2, 30, 2900),  # East in the East round is both winds
        ("open,round-wind,30fu --dealer", 2, 30, 2900),
        ("toitoi,haku,40fu", 3, 40, 5200),  # which can only be open
        ("234m678p34p88m+2p,kan:0555s", 2, 30, 2000),
        ("234m678p34p88m+2p,kan:5555s,aka0", 1, 30, 1000),
        ("234m678p34p88m+2p,kan:5555s --rules ema-2025", 1, 30, 1000),
        ("double-riichi,ippatsu,ura1,pinfu", 5, 30, 8000),
        ("riichi,ippatsu,ura2,pinfu --rules jpml-a", 2, 30, 2000),
        ("pinfu,aka2 --rules ema-2016", 1, 30, 1000),
        ("renhou --rules ema-2016", 5, None, 8000),
        ("renhou,chinitsu,pinfu --rules ema-2016", 7, 30, 12000),
        ("daisangen,tsuuiisou", None, None, 64000),
        ("daisangen,tsuuiisou --rules ema-2016", None, None, 32000),
        ("suuankou-tanki", None, None, 32000),
        ("suuankou-tanki --rules majsoul", None, None, 64000),
        ("3/30 --tsumo --honba 2 --sticks 1", 3, 30, 5600),
        ("2000all", None, None, 6000),
        ("123p33678s11z+1z,chi:567p,ind:5z", 1, 30, 1000),
        ("123p33678s11z+1z,chi:567p --dealer", 2, 30, 2900),
        ("234m067p23488s45s+6s,ind:7s", 5, 30, 8000),  # pinfu, tanyao, two dora and a red five
        ("234m067p23488s45s+6s,ind:7s --rules ema-2016", 4, 30, 7700),
        ("234m567p23488s45s+6s,dora1", 3, 30, 3900),
        ("234m567p23488s45s+6s,riichi,ind:1z,ura:3m,ippatsu", 5, 30, 8000),
        ("223344m556677p8s+8s", 4, 40, 8000),  # ryanpeikou, and not seven pairs
        ("111222333m456p9s+9s --tsumo", 3, 40, 5200),  # three closed triplets, and not three runs
        ("1133m5577p99s226z+6z", 2, 25, 1600),
        ("19m19p19s1234567z+1m", None, None, 32000),
        ("19m19p19s1234567z+1m --rules majsoul", None, None, 64000),
        ("123m456p789s23s11z+4s,renhou --rules wrc-2025", 5, None, 8000),
        ("123m456p789s23s11z+4s,houtei", 1, 40, 1300),
        ("999m234p567s23s11z+4s,riichi --dealer", 1, 50, 2400),  # 20 + 10 + 8 + 4
        ("999m234p567s23s11z+4s,riichi --dealer --rules m-league", 1, 40, 2000),  # 20 + 10 + 8 + 2
        ("111m234567p23s88s+4s,kita2,ind:9m --tsumo --rules tenhou-3p", 6, 30, 9000),  # 9m points to 1m
        ("123456p23s88s+4s,pon:777z,kita1,ind:3z --rules tenhou-3p", 3, 30, 3900),  # a kita that is dora too
    ],
)
def test_worth(club, words, han, fu, total):
    score = club.json(f"score {words}")
    assert (score["han"], score["fu"], score["total"]) == (han, fu, total)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("234m678p34p88m+2p,kan:5555s", "one of them is red"),
        ("234m678p88m34s+5s,pon:555s", "one of them is red"),
        ("234m678s88m00p234s+0p", "more than two red 5p"),
        ("suuankou --rules majsoul", "it is suuankou-tanki"),
        ("riichi,toitoi,50fu", "A closed toitoi is suuankou"),
        ("toitoi,sanankou --tsumo", "A closed toitoi is suuankou"),
        ("open,seat-wind,yakuhai,30fu --dealer", "may be its second han"),
        ("11111m234p567s88s+8s", "fifth 1m"),
        ("111m234p567s23s88s+4s,ind:1m1m", "fifth 1m"),
        ("123m456p789s11z+1z", "has 12 tiles"),
        ("123m456p789s1357z+2z", "no complete hand"),
        ("123m456p789s23s99p+4s,chi:123m", "has 17 tiles"),
        ("456p789s23s99p+4s,chi:123m", "no yaku"),
        ("456p678s23s88p+4s,chi:234m --set open_tanyao=false", "do not count tanyao"),
        ("456p678s23s88p+4s,chi:235m", "not a run"),
        ("456p678s23s88p+4s,chi:234m,riichi", "open hand cannot have riichi"),
        ("234m456p678s23488s", "which one won"),
        ("234m456p678s2388s+4s,ura:1m", "declared no riichi"),
        ("234m456p678s2388s+4s,ind:1m,dora1", "both as tiles and as a count"),
        ("234m456p678s2388s+4s,rinshan", "follows a kan"),
        ("234m456p678s2388s+4s --rules tenhou-3p", "has no 2m"),
        ("234m456p678s2388s+8z", "is not tiles"),
        ("dora3", "no yaku"),
        ("pinfu,toitoi", "both pinfu and toitoi"),
        ("honitsu,chinitsu", "both honitsu and chinitsu"),
        ("tanyao,haku", "both tanyao and haku"),
        ("open,pinfu", "open hand cannot have pinfu"),
        ("pinfu,40fu", "cannot have 40 fu"),
        ("riichi,tanyao,30fu", "at least 40"),
        ("riichi,tanyao", "the fu decides"),
        ("tanyao,tanyao", "2 times"),
        ("pinfu,ura1", "declared no riichi"),
        ("west,40fu", "West is no yaku"),
        ("houtei,30fu --tsumo", "tsumo cannot have houtei"),
        ("tenhou", "Only the dealer"),
        ("pinfu,kita1", "three-player"),
        ("riichi,tanyoa", "Did you mean tanyao?"),
        ("4000", "nearest is 3900"),
        ("2yakuman --rules ema-2016", "at most 1 yakuman"),
    ],
)
def test_refusal(club, words, cause):
    message = club.refused(f"score {words}")
    assert cause in message
    assert not re.search("--|`|tenbou ", message)


# Each line of the fu table, from a hand's parts and from tiles that have just those parts.
@pytest.mark.parametrize(
    ("parts", "hand", "lines", "fu"),
    [
        ("", "234m456p678s2388s+4s", [20, 10], 30),
        ("--tsumo", "234m456p678s2388s+4s --tsumo", [20, 0], 20),
        ("--tsumo --chi", "456p678s2388s+4s,chi:234m --tsumo", [20, 2], 30),
        ("--chi", "456p678s2388s+4s,chi:234m", [20, 10], 30),
        ("--pon simple", "456p678s2388s+4s,pon:222m", [20, 2], 30),
        ("--ankou simple", "222m456p678s2388s+4s", [20, 10, 4], 40),
        ("--pon honour", "456p678s2388s+4s,pon:555z", [20, 4], 30),
        ("--ankou terminal", "999m456p678s2388s+4s,riichi", [20, 10, 8], 40),
        ("--kan simple", "456p678s2388s+4s,kan:2222m", [20, 8], 30),
        ("--ankan simple", "456p678s2388s+4s,ankan:2222m", [20, 10, 16], 50),
        ("--kan terminal", "456p678s2388s+4s,kan:5555z", [20, 16], 40),
        ("--ankan honour", "456p678s2388s+4s,ankan:5555z", [20, 10, 32], 70),
        ("--pair dragon", "234m456p678s23s55z+4s,riichi", [20, 10, 2], 40),
        ("--pair seat-wind", "234m456p678s23s22z+4s,riichi", [20, 10, 2], 40),
        ("--pair round-wind", "234m456p678s23s11z+4s,riichi", [20, 10, 2], 40),
        ("--pair double-wind", "234m456p678s23s11z+4s,riichi --dealer", [20, 10, 4], 40),
        (
            "--pair double-wind --rules wrc-2025",
            "234m456p678s23s11z+4s,riichi --dealer --rules wrc-2025",
            [20, 10, 2],
            40,
        ),
        ("--wait closed", "234m456p678s2488s+3s", [20, 10, 2], 40),
        ("--wait penchan --tsumo", "234m456p678s1288s+3s --tsumo", [20, 2, 2], 30),
        ("--wait pair", "234m456p678s234s8m+8m", [20, 10, 2], 40),
        ("--pon simple --wait triplet", "234m456p678s22s88m+2s", [20, 10, 2], 40),
        ("--ankou simple --wait shanpon --tsumo", "234m456p678s22s88m+2s --tsumo", [20, 2, 4], 30),
        ("--seven-pairs", "1133m5577p99s226z+6z", [25], 25),
    ],
)
def test_fu(club, parts, hand, lines, fu):
    added, scored = club.json(f"fu {parts}"), club.json(f"score {hand}")
    assert ([part["fu"] for part in added["parts"]], added["fu"]) == (lines, fu)
    assert ([part["fu"] for part in scored["fu_parts"]], scored["fu"]) == (lines, fu)
    assert {part["part"] for part in added["parts"] + scored["fu_parts"]} <= FU_PARTS.keys()


def random_tiles(dice):
    """Four sets and a pair, or seven pairs, from few enough tiles that rare yaku are common."""
    suits = dice.choice(["m", "mz", "mps", "mpsz", "z"])
    ranks = dice.choice([range(1, 10), (1, 7, 9), (1, 4, 7), (2,), (1, 5, 6, 7, 9)])
    melds, concealed = [], []
    for size in [2] * 7 if dice.random() < 0.1 else [2, 3, 3, 3, 3]:
        suit, rank = dice.choice(suits), dice.choice(ranks)
        run = size == 3 and suit != "z" and rank < 8 and dice.random() < 0.6
        if run:
            group = [f"{rank + step}{suit}" for step in range(size)]
        else:
            group = [f"{rank}{suit}"] * size
        if size == 3 and dice.random() < 0.25:
            kind = "chi" if run else dice.choice(["pon", "kan", "ankan"])
            if kind.endswith("kan"):
                group.append(group[0])
            melds.append(f"{kind}:{''.join(group)}")
        else:
            concealed += group
    winning = concealed.pop(dice.randrange(len(concealed)))
    return ",".join([f"{''.join(concealed)}+{winning}", *melds])


def test_whatever_tiles_make_is_worth_the_same_as_a_list_of_yaku():
    dice, seen = random.Random(1), set()
    for _ in range(12_000):
        value, rules = random_tiles(dice), preset(dice.choice(["tenhou", "majsoul", "ema-2025"]))
        situation = Situation(dice.random() < 0.5, dice.random() < 0.2, dice.randrange(4), dice.randrange(2))
        try:
            read = score_of(value, situation, rules, {})
        except Refusal:
            continue
        names = [name for name, _ in read.reading.yaku]
        words = list(names)
        if re.search(",(chi|pon|kan)", value):
            words.append("open")
        if read.worth.fu:
            words.append(f"{read.worth.fu}fu")
        assert score_of(",".join(words), situation, rules, {}).worth == read.worth, value
        seen.update(names)
    assert len(seen) >= 30


def test_parts_that_make_no_hand(club):
    assert "more than four sets" in club.refused("fu" + " --pon simple" * 4)
    assert "triplet that it completed" in club.refused("fu --wait triplet")


def test_the_working_is_shown(club):
    shown = flat(club.ok("score 999m456p678s2388s+4s,riichi,ind:7s --tsumo --honba 1 --sticks 2"))
    for step in ("dora 3", "closed triplet of terminals or honours 8", "5 han 30 fu, mangan", "2 x 2000 = 4000"):
        assert step in shown
    assert "1 honba x 100" in shown
    assert "gains 10300" in shown
    assert "38, rounded up 40" in flat(club.ok("fu --ankou terminal"))


def test_points_list_what_pays_them(club):
    assert "3 han 30 fu, 2 han 60 fu or 1 han 120 fu" in flat(club.ok("score 3900"))


def test_the_game_supplies_riichi_tsumo_and_winds(table):
    table.ok("ron ben 1/30 --from aki", "riichi ben", "tsumo ben 123p33678s567p11z+1z")
    assert [yaku["name"] for yaku in table.json("explain 2")["wins"][0]["yaku"]] == [
        "riichi",
        "tsumo",
        "seat-wind",
        "round-wind",
    ]
    assert "declared no riichi" in table.refused("ron cho riichi,pinfu --from aki")


def test_a_logged_hand_is_never_read_again(table, monkeypatch):
    table.ok("ron ben 234m067p23488s45s+6s,ind:7s --from aki")
    monkeypatch.delattr(tiles, "HandCalculator")
    table.ok("ron cho 1/30 --from aki", "amend 2 'ron dee 1/30 --from aki' --reason typo", "verify")
    assert table.scores() == [16000, 33000, 25000, 26000]
    assert "234m067p23488s45s+6s" in table.ok("explain 1")


@pytest.mark.parametrize("words", ["score 123p33678s11z+1z,chi:567p", "fu", "table", "--help"])
def test_quick_commands_use_the_clubs_rules_without_loading_sqlmodel(table, words):
    table.ok("rules m-league --default")
    assert table.json("score 4/30")["total"] == 8000
    command = [sys.executable, "-X", "importtime", *table.command(words)[1:]]
    assert "sqlalchemy" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("30符3翻", HanAndFu(3, 30)),
        ("6han", HanAndFu(6, 0)),
        ("跳満", Limit("haneman")),
        ("double-yakuman", Limit("yakuman", 2)),
        ("3,900", Call(3900, 3900, tsumo=False)),
        ("2000/1000", Call(1000, 2000, tsumo=True)),
        ("2000all", Call(2000, 2000, tsumo=True)),
        ("Riichi, dora2", YakuList(("riichi", "dora2"))),
        ("123p33678s11z+1z,chi:567p", Tiles("123p33678s11z+1z", ("chi:567p",))),
    ],
)
def test_the_forms_of_a_value(text, value):
    assert parse_value(text) == value


@pytest.mark.parametrize(
    ("value", "settings", "with_kans", "without"),
    [
        ("open,suukantsu", [], 1, 0),
        ("5p+5p,kan:1111m,kan:2222s,kan:3333p,ankan:7777s", [], 1, 0),
        ("open,daisangen", [], 1, 1),
        ("open,daisangen,suukantsu", [], 2, 1),
        ("open,daisuushii,suukantsu", ["double_yakuman=true"], 3, 2),
        ("open,suukantsu,daisangen", ["yakuman_stack=false"], 1, 1),
        ("open,suukantsu,tsuuiisou", ["yakuman_stack=false"], 1, 0),
        ("yakuman", [], 1, 1),
        ("32000", [], 1, 1),
        ("kokushi", [], 0, 0),
    ],
)
def test_suukantsu_carries_liability_only_with_pao_kans(value, settings, with_kans, without):
    situation = Situation(False, False, 1, 0)
    on = score_of(value, situation, with_settings(preset("tenhou"), [*settings, "pao_kans=true"]), {})
    off = score_of(value, situation, with_settings(preset("tenhou"), [*settings, "pao_kans=false"]), {})
    assert (on.liable_yakuman, off.liable_yakuman) == (with_kans, without)
    assert on.reading == off.reading


def test_every_yaku_has_wording():
    for name in (*YAKU, *DORA):
        assert yaku_name(name) == Message(name)


@pytest.mark.parametrize(("value", "loaded"), [("3/30", False), ("pinfu", False), ("234m456p678s2388s+4s", True)])
def test_only_tiles_load_the_mahjong_library(club, value, loaded):
    command = [sys.executable, "-X", "importtime", *club.command(f"score {value}")[1:]]
    assert ("mahjong" in subprocess.run(command, capture_output=True, text=True, check=True).stderr) is loaded
