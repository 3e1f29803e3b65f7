"""Bots that whoever starts the server adds to the built-in ones. Requests know only their names."""

from collections.abc import Iterable

from splendor.bots import NAMES
from splendor.bots.outside import check_starts
from splendor.bots.specs import Spec, parse_spec, split_label
from splendor.rules.words import quoted

_RESERVED = set(NAMES) - {"veteran"}
"""Hosts could use that name before the level had it, so their bot takes the level's place."""


def parse_offers(options: Iterable[str]) -> dict[str, Spec]:
    offers: dict[str, Spec] = {}
    for option in options:
        label, bot = split_label(option)
        if not label:
            form = "NAME=BOT, with a name of up to 24 letters, digits, - and _"
            raise ValueError(f"--bot takes {form}; not {quoted(option)}")
        name = label.lower()
        if name in (*_RESERVED, *offers):
            raise ValueError(f"there is already a bot named {name}")
        spec = offers[name] = parse_spec(bot)
        if spec.is_python_class:
            check_starts(spec)
    return offers
