"""What a player is told of their devices, to tell them apart."""

from typing import NamedTuple

from splendor.server.players.identity import Device, Visitor

# Each user agent also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = "iPhone", "iPad", "Android", "Windows", "Mac", "Linux"


class Caller(NamedTuple):
    visitor: Visitor
    device: Device
    agent: str = ""

    @property
    def browser(self) -> str | None:
        return next((name for mark, name in _BROWSERS.items() if mark in self.agent), None)

    @property
    def system(self) -> str | None:
        return next((name for name in _SYSTEMS if name in self.agent), None)
