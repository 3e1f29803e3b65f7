"""The table in the browser: seats, storage, HTTP and WebSocket.

A move goes from `api.play` through `playing` (may it be played?) and `hall` (one change at a
time) to `store` (on disk), and only then back out through `showing` (who may see what).
"""
