"""The built-in rules, and rules in TOML that extend them."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pkgutil import get_data
from typing import Any

from ledger.refusal import Refusal
from ledger.rules import Rules
from ledger.rules.settings import changed, read_settings, spelt
from ledger.words import fold, listing, quoted, suggestion


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads((get_data(__package__, "presets.toml") or b"").decode())


def preset_names() -> list[str]:
    return [name for name in _tables() if name != "common"]


@cache
def preset(typed: str) -> Rules:
    name = fold(typed)
    if name not in preset_names():
        every = f"The presets are {listing(preset_names())}."
        raise Refusal(f"There is no preset or rules file {quoted(typed)}.", suggestion(name, preset_names(), every))
    table = dict(_tables()[name], name=name)
    if "extends" in table:
        return changed(preset(table.pop("extends")), _settings(table))
    return Rules(**read_settings(_settings(_tables()["common"] | table)))


def standard(seats: int) -> Rules:
    """The rules of a club that has chosen none."""
    return preset("tenhou-3p" if seats == 3 else "tenhou")


def from_toml(text: str, name: str) -> Rules:
    """A club's rules file. It is called `name` unless it names itself."""
    try:
        table = {fold(key): value for key, value in tomllib.loads(text).items()}
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not TOML: {error}.", 'Write one key to a line, as in length = "east".') from error
    if "extends" not in table:
        raise Refusal("The file does not say which preset it extends.", 'Begin it with a line like extends = "tenhou".')
    return changed(preset(str(table.pop("extends"))), _settings({"name": name} | table))


def as_settings(rules: Rules) -> tuple[str, list[str]]:
    """A preset, and the settings that turn it into these rules."""
    own = spelt(rules).items()
    names = [rules.name] if rules.name in preset_names() else preset_names()
    differences = {name: [f"{k}={v}" for k, v in own if spelt_preset(name).get(k) != v] for name in names}
    return min(differences.items(), key=lambda pair: len(pair[1]))


@cache
def spelt_preset(name: str) -> dict[str, str]:
    return spelt(preset(name))


def title(rules: Rules) -> str:
    """`m-league`, or `m-league with kiriage=false`."""
    settings = as_settings(rules)[1] if rules.name in preset_names() else []
    return f"{rules.name} with {', '.join(settings)}" if settings else rules.name


def _settings(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            yield from _settings(value, f"{prefix}{key}.")
        elif isinstance(value, dict):
            raise Refusal(f"{quoted(prefix + key)} is nested too deeply.", "Only payments has keys of its own.")
        elif isinstance(value, list):
            yield f"{prefix}{key}={('/' if prefix else ',').join(map(str, value))}"
        else:
            yield f"{prefix}{key}={value}"
