"""The table in the browser: seats, storage, HTTP and WebSocket.

A move comes through `http` to `routes`, and on to `live.executor`. That has `tables` check it,
`storage` store it, and only then `live.live_table` send it, as `views` renders it for each reader.
Bots and all else that computes run in `workers`.
"""
