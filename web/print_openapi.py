"""Prints the server's OpenAPI document, for `npm run types`. No server need run."""

import json

from splendor.server.app import create_api
from splendor.server.http.openapi import complete_openapi

app = create_api()
complete_openapi(app)
print(json.dumps(app.openapi()))
