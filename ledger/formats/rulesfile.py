"""What `--rules` names: a preset, or a club's rules file."""

from pathlib import Path

from ledger.language import _
from ledger.refusal import said_of
from ledger.rules import Rules
from ledger.rules.presets import from_toml, preset, preset_names
from ledger.words import UNPRINTABLE, fold


def find_rules(typed: str, folder: Path = Path()) -> Rules:
    path = folder / typed
    if fold(typed) in preset_names() or UNPRINTABLE.search(typed) or len(typed.encode()) > 250:
        return preset(typed)
    if not path.is_file() and not path.suffix:
        return preset(typed)

    from ledger.formats.files import MB, decode, read_bytes  # here for start-up time

    data = read_bytes(path, MB)
    with said_of(str(path)):
        return from_toml(decode(data, advice=_("Save the file as UTF-8.")), path.stem)
