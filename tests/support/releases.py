"""Holding what is printed today against what a released version printed."""

import json


def known_part(got, expected):
    """Without the keys that later versions add."""
    if isinstance(expected, dict):
        return {key: known_part(got[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [known_part(*pair) for pair in zip(got, expected, strict=True)]
    return got


def printed(club, line):
    """The JSON objects that a command prints, one to a line."""
    return [json.loads(one) for one in club.ok(f"{line} --json").splitlines()]


def without_head(objects):
    """For a ledger that imported the export, and so has another chain."""
    return [{key: value for key, value in one.items() if key != "head"} for one in objects]
