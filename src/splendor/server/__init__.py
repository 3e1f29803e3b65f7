"""The table in the browser: seats, storage, HTTP and WebSocket.

A move comes through `network` (may it come in?) to `api.play`, and goes through `hall` (one change
at a time) and `tables.playing` (may it be played?) to `storage` (on disk), and only then back out
through `showing` (who may see what). Bots and all else that computes run in `workers`.
"""
