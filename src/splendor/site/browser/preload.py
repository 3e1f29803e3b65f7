"""Does the slow part of starting once, before the browser takes its snapshot of Python's memory.

Nothing here may load the engine's code or keep an object of JavaScript's, since a snapshot holds
neither.
"""

import gc
from importlib import import_module
from importlib.resources import files

from fastapi.routing import iter_route_contexts

from splendor.messages import Message, all_of, catalogue
from splendor.server.players.names import distinct_name
from splendor.site.browser.server import api

_IMPORTED_ON_FIRST_USE = (
    "analysis.best_moves",
    "analysis.reviews.steps",
    "bots.search_bot",
    "site.browser.workers",
    "solo.deals",
)


def preload() -> None:
    gc.disable()
    for module in _IMPORTED_ON_FIRST_USE:
        import_module(f"splendor.{module}")
    for file in files("splendor.messages").joinpath("en").iterdir():
        catalogue(file.name.removesuffix(".po"))
    str(Message("common.paragraph", sentences=all_of("ab")))  # This loads Babel's data.
    distinct_name("Ann", ())  # This loads Unicode's look-alikes.
    list(iter_route_contexts(api().routes))  # FastAPI would prepare them at the first request.
    gc.collect()
    gc.freeze()
    gc.enable()
