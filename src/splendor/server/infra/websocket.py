"""These names remain only for tests/server/notifications/test_pushes.py."""

from splendor.server.infra.http import PING_SECONDS, PONG_SECONDS

SILENCE_SECONDS = PING_SECONDS + PONG_SECONDS
