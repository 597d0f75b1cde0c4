"""Rules, and the forms that change them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ledger.core.command import Command
from ledger.core.language import _
from ledger.scoring.presets import as_played, title
from ledger.scoring.rule_names import rule_name, value_name
from ledger.scoring.rules import Rules
from ledger.scoring.settings import choices, format_settings
from ledger.screens.forms import form, presets
from ledger.screens.parts import Actions, Field, Headline, Option, Part, Row, Rows
from ledger.views.scoring.rules import MEANINGS


def rules_parts(kind: type[Command], rules: Rules, **given: Any) -> list[Part]:
    """Show the rules, with the forms of the command that chooses another preset or changes single ones."""
    changes = [
        form(kind, "rules", title=_("Choose a preset"), choices={"rules": presets(rules.seats)}, **given),
        form(kind, *_settings(rules), title=_("Change single rules"), **given),
    ]
    rows = [
        Row(rule_name(key), MEANINGS.get(key, _("a house payment")), value_name(value))
        for key, value in format_settings(as_played(rules)).items()
        if key != "name"
    ]
    return [Headline(_("Rules"), title(rules)), Actions(changes), Rows(rows)]


def _settings(rules: Rules) -> Iterator[Field]:
    for key, value in format_settings(as_played(rules)).items():
        if key in MEANINGS and key != "seats":
            options = [Option(str(choice), value_name(str(choice))) for choice in choices(key)]
            field = Field("settings", rule_name(key), "choice" if options else "text", value, options)
            yield replace(field, joins="setting", of=key, stays=True, note=MEANINGS[key])
