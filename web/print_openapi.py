"""Prints the server's OpenAPI document, for `npm run types`. No server need run."""

import json
from pathlib import Path

from splendor.server.app import create_app
from splendor.server.http.addresses import site_of
from splendor.server.http.openapi import complete_openapi
from splendor.server.limits import Limits
from splendor.server.storage.schema import connect
from splendor.server.workers.bot_moves import BotPool

site = site_of("127.0.0.1", ("127.0.0.1", 0), None)
app = create_app(connect(Path(":memory:")), site, BotPool(0, {}, False), Limits())
complete_openapi(app)
print(json.dumps(app.openapi()))
