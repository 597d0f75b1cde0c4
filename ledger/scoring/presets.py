"""The built-in rules, and rules in TOML that extend them."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pkgutil import get_data
from typing import Any

from msgspec.structs import replace

from ledger.core.command import Show
from ledger.core.language import Wording, _, all_of, joined, technical
from ledger.core.refusal import Fix, Refusal
from ledger.core.words import fold, quoted, suggestion
from ledger.scoring.rule_names import rule_name, value_name
from ledger.scoring.rules import Rules
from ledger.scoring.settings import format_settings, read_settings, with_settings


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads((get_data(__package__, "presets.toml") or b"").decode())


def preset_names() -> list[str]:
    return [name for name in _tables() if name != "common"]


@cache
def preset(typed: str) -> Rules:
    name = fold(typed)
    if name not in preset_names():
        every = _("The presets are {names}.", names=all_of(preset_names()))
        cause = _("There is no preset or rules file {name}.", name=quoted(typed))
        fix = Fix(_("List the presets"), Show("rules --list"))
        raise Refusal(cause, suggestion(name, preset_names(), every), fix, field="rules")
    table = dict(_tables()[name], name=name)
    if "extends" in table:
        return with_settings(preset(table.pop("extends")), _flatten(table))
    return Rules(**read_settings(_flatten(_tables()["common"] | table)))


def standard(seats: int) -> Rules:
    """Return the rules of a club that has chosen none."""
    return preset("tenhou-3p" if seats == 3 else "tenhou")


def from_toml(text: str, name: str) -> Rules:
    """Read a club's rules file. The rules are called `name` unless the file names them."""
    try:
        table = {fold(key): value for key, value in tomllib.loads(text).items()}
    except (ValueError, RecursionError) as error:
        advice = _('Write one key to a line, as in length = "east".')
        raise Refusal(_("This is not TOML: {error}.", error=str(error)), advice) from error
    if "extends" not in table:
        advice = _('Begin it with a line like extends = "tenhou".')
        raise Refusal(_("The file does not say which preset it extends."), advice)
    return with_settings(preset(str(table.pop("extends"))), _flatten({"name": name} | table))


def as_settings(rules: Rules) -> tuple[str, list[str]]:
    """Return a preset, and the settings that turn it into these rules."""
    name = rules.name
    if name not in preset_names():
        name = min(preset_names(), key=lambda other: len(_differences(rules, other)))
    return name, _differences(rules, name)


def as_played(rules: Rules) -> Rules:
    """Return stored rules with those that they lack, as the release that stored them played."""
    if not rules.lacking:
        return rules
    more_hands = preset(as_settings(rules)[0]).more_hands
    then = {"pao_kans": True, "more_hands": more_hands, "chombo_counts": False, "none_afloat": False}
    return replace(rules, **{key: then[key] for key in rules.lacking})


@lru_cache(maxsize=64)
def brought_up_to_date(rules: Rules) -> Rules:
    """Return stored rules for new games. Those that they lack come from their preset."""
    if not rules.lacking:
        return rules
    nearest = preset(as_settings(rules)[0])
    return replace(rules, **{key: getattr(nearest, key) for key in rules.lacking})


@cache
def _preset_settings(name: str) -> dict[str, str]:
    return format_settings(preset(name))


def title(rules: Rules) -> Wording:
    """Name the rules, as in `m-league` or `m-league with kiriage=false`."""
    if rules.name in preset_names() and (settings := _differences(rules, rules.name)):
        pairs = (setting.split("=") for setting in settings)
        in_words = joined("; ", (_("{rule}: {value}", rule=rule_name(key), value=value_name(to)) for key, to in pairs))
        plainly = _("{name} ({rules})", name=rules.name, rules=in_words)
        return technical(_("{preset} with {settings}", preset=rules.name, settings=", ".join(settings)), plainly)
    return rules.name


def full_title(rules: Rules) -> Wording:
    """Name the rules, and where they have a name of their own, add the preset and settings that they amount to."""
    if rules.name in preset_names():
        return title(rules)
    nearest, _settings = as_settings(rules)
    return _("{name} ({rules})", name=rules.name, rules=title(replace(rules, name=nearest)))


def _differences(rules: Rules, name: str) -> list[str]:
    defaults, settings = _preset_settings(name), format_settings(rules)
    return [f"{key}={value}" for key, value in settings.items() if defaults.get(key) != value]


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            yield from _flatten(value, f"{prefix}{key}.")
        elif isinstance(value, dict):
            cause = _("{key} is nested too deeply.", key=quoted(prefix + key))
            raise Refusal(cause, _("Only payments has keys of its own."))
        elif isinstance(value, list):
            separator = "/" if prefix else ","
            yield f"{prefix}{key}={separator.join(map(str, value))}"
        else:
            yield f"{prefix}{key}={value}"
