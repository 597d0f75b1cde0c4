import pickle

import pytest
from msgspec import json

from ledger.core.command import Show
from ledger.core.refusal import Refusal
from ledger.scoring.presets import as_settings, preset, preset_names
from ledger.scoring.rules import Rules
from ledger.scoring.settings import format_settings, with_settings
from tests.support.club import flat
from tests.support.house_rules import HOUSE

PRESETS = """
key              tenhou        majsoul     ema-2016    ema-2025    wrc-2025    m-league      jpml-a    saikouisen
start            25000         25000       30000       30000       30000       25000         30000     30000
return           30000         25000       30000       30000       30000       30000         30000     30000
uma              20,10,-10,-20 15,5,-5,-15 15,5,-5,-15 15,5,-5,-15 15,5,-5,-15 30,10,-10,-30 floating  30,10,-10,-30
ties             seat          seat        split       split       split       split         split     split
leftover_sticks  first         first       first       first       nobody      first         nobody    nobody
kiriage          false         false       false       true        true        true          false     true
kazoe            true          true        false       false       true        false         true      false
yakuman_stack    true          true        false       false       true        true          true      true
double_yakuman   false         true        false       false       false       false         false     false
double_wind_fu   4             4           4           2           2           2             2         2
red_fives        true          true        false       false       false       true          false     false
ippatsu_ura      true          true        true        true        true        true          false     true
renhou           none          none        mangan      mangan      mangan      none          none      none
multi_ron        double        triple      triple      triple      head-bump   head-bump     head-bump head-bump
multi_ron_honba  first         first       each        each        first       first         first     first
multi_ron_sticks first         first       own         own         first       first         first     first
aborts           true          true        false       false       false       false         false     false
nagashi          true          true        false       false       false       false         false     false
pao_scope        hand          yakuman     yakuman     yakuman     yakuman     yakuman       yakuman   none
pao_kans         false         false       false       false       true        true          true      false
pao_honba        liable        liable      discarder   discarder   discarder   liable        discarder discarder
bust             below-zero    below-zero  never       never       never       never         never     never
yame             true          true        false       false       false       false         false     false
target           30000         30000       0           0           0           0             0         0
chombo           mangan        mangan      after-uma   after-uma   after-uma   after-uma     after-uma after-uma
chombo_points    0             0           20000       20000       30000       20000         20000     20000
more_hands       0             0           1           1           0           0             0         0
chombo_counts    false         false       false       true        true        false         false     false
"""
COMMON = {
    "length": "south",
    "renchan": "tenpai",
    "noten": "3000",
    "honba": "300",
    "substitute": "usual",
    "none_afloat": "true",
    "honba_ron": "usual",
    "honba_tsumo": "usual",
    "open_tanyao": "true",
    "rounding": "none",
}


def test_every_key_of_every_preset():
    (_, *names), *rows = (line.split() for line in PRESETS.strip().splitlines())
    for column, name in enumerate(names, 1):
        expected = {row[0]: row[column] for row in rows} | COMMON | {"name": name, "seats": "4", "tsumo_loss": "true"}
        assert format_settings(preset(name)) == expected
    three = {"seats": "3", "start": "35000", "target": "40000", "noten": "2000"}
    for name, own in (
        ("tenhou", {"return": "40000", "uma": "20,0,-20"}),
        ("majsoul", {"return": "35000", "uma": "15,0,-15"}),
    ):
        assert format_settings(preset(f"{name}-3p")) == format_settings(preset(name)) | three | own | {
            "name": f"{name}-3p"
        }
    assert len(preset_names()) == 10


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("kirage=true", "Did you mean kiriage?"),
        ("kiriage", "KEY=VALUE"),
        ("kiriage=perhaps", "true or false"),
        ("bust=sometimes", "below-zero, at-zero or never"),
        ("uma=20,10,10,20", "adding up to 0"),
        ("uma=10,0,-10", "3 places for 4 players"),
        ("start=35000", "below the start"),
        ("start=25050", "multiple of 100"),
        ("noten=1000", "share evenly"),
        ("honba=500", "multiple of 300"),
        ("honba=-300", "from 0 to 9000"),
        ("honba=9300", "from 0 to 9000"),
        ("chombo=score", "chombo_points"),
        ("payments.3/35.ron=4000", "not a cell"),
        ("payments.3/30.tsumo=1000", "wrong number of figures"),
    ],
)
def test_bad_setting(club, setting, cause):
    assert cause in club.refused(f"new Aki Ben Cho Dee --set {setting}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_clubs_rules_file(club, encoding):
    club.file("house.toml", HOUSE.replace("\n", "\r\n"), encoding)
    assert "rules: Thursday" in club.ok("new Aki Ben Cho Dee --rules house.toml")
    club.file("house.toml", 'extends = "tenhou"')  # the game has its own copy
    club.ok("ron ben 3/30 --from aki", "ron ben 6000 --from cho", "end")
    assert club.json("log")["points"] == [-11.5, 32.5, -18.5, -2.5]
    assert "payments.3/30.ron 4000" in flat(club.ok("rules --game 1"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kiriage = true", "extends"),
        ("extends = m-league", "not TOML"),
        ('extends = "tenhou"\nkiraige = 1', "kiriage?"),
    ],
)
def test_bad_rules_file(club, text, cause):
    message = club.refused(f"rules {club.file('house.toml', text)}")
    assert "house.toml" in message
    assert cause in message


def test_the_clubs_default(club):
    unplayed = club.beside("unplayed.db")
    assert str(unplayed.path) in unplayed.run("rules m-league --default").stderr
    assert "rules: m-league\n" in unplayed.ok("new Aki Ben Cho Dee")
    assert "rules: tenhou\n" in club.ok("new Aki Ben Cho Dee")
    club.ok("rules m-league --set kiriage=false --default")
    assert "rules: m-league with kiriage=false" in club.ok("new Aki Ben Cho Dee")
    assert "rules: tenhou-3p" in club.ok("new Aki Ben Cho")
    assert "rules: majsoul-3p" in club.ok("new Aki Ben Cho --rules majsoul-3p --remember", "new Aki Ben Cho")
    assert club.json("rules --game 1")["name"] == "tenhou"


def test_any_rules_can_be_written_as_settings():
    rules = with_settings(
        preset("jpml-a"), ["name=Our own", "start=25000", "payments.1/30.tsumo=300/600", "uma=1.5,0,0,-1.5"]
    )
    name, settings = as_settings(rules)
    assert with_settings(preset(name), settings) == rules


STORED = (
    b'{"name":"tenhou","seats":4,"length":"south","start":25000,"return":30000,"uma":[20000,10000,-10000,-20000],'
    b'"rounding":"none","ties":"seat","leftover_sticks":"first","kiriage":false,"kazoe":true,"yakuman_stack":true,'
    b'"double_yakuman":false,"double_wind_fu":4,"red_fives":true,"open_tanyao":true,"ippatsu_ura":true,"renhou":"none",'
    b'"tsumo_loss":true,"payments":[],"renchan":"tenpai","noten":3000,"multi_ron":"double","multi_ron_honba":"first",'
    b'"multi_ron_sticks":"first","aborts":true,"nagashi":true,"pao_scope":"hand","pao_honba":"liable",'
    b'"bust":"below-zero","yame":true,"target":30000,"chombo":"mangan","chombo_points":0}'
)


def test_stored_rules_without_pao_kans_and_honba_keep_their_meaning_and_their_bytes():
    stored = json.decode(STORED, type=Rules)
    assert (stored.liable_for_kans, stored.honba) == (True, 300)
    for rules in (stored, pickle.loads(pickle.dumps(stored))):
        assert json.encode(rules) == STORED
    typed = with_settings(stored, ["pao_kans=true", "honba=300", "honba_ron=usual"])
    assert json.encode(typed) == STORED[:-1] + b',"pao_kans":true}'
    assert json.encode(with_settings(stored, ["honba=0"])) == STORED[:-1] + b',"honba":0}'


def test_the_card_has_pao_kans_and_honba(club):
    card = flat(club.ok("rules m-league --set honba=1500"))
    assert "pao_kans true there is liability for suukantsu" in card
    assert "honba 1500 what each honba adds" in card
    listed = club.json("rules m-league")
    assert (listed["pao_kans"], listed["honba"]) == (True, 300)


def test_an_unknown_preset_offers_the_list():
    with pytest.raises(Refusal, match="Did you mean tenhou") as refused:
        preset("tenho")
    assert [fix.command for fix in refused.value.fixes] == [Show("rules --list")]
    assert refused.value.field == "rules"
