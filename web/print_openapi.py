"""Prints the server's OpenAPI document, for `npm run types`. No server need run."""

import json

from splendor.server.app import create_api

print(json.dumps(create_api().openapi()))
