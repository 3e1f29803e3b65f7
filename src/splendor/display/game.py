"""Shows a `Game` as text or as HTML, as a spectator sees it, or in solo as the player does."""

from html import escape

from splendor.display.board import board_text
from splendor.display.log import verdict
from splendor.display.picture import Box, Shape, picture, size
from splendor.display.text import printable
from splendor.rules.game import Game
from splendor.rules.state import View


def as_text(game: Game) -> str:
    ending = f"\n{printable(str(verdict(game)))}" if game.over else ""
    return board_text(_view(game), game.names) + ending


def as_html(game: Game) -> str:
    width, height = size(_view(game))
    shapes = "".join(map(_element, picture(_view(game), game.names)))
    ending = f"<p>{escape(printable(str(verdict(game))))}</p>" if game.over else ""
    return (
        f'<div><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" style="max-width:100%;height:auto" font-family="sans-serif" '
        f'role="img" aria-label="A Splendor board">{shapes}</svg>{ending}</div>'
    )


def _view(game: Game) -> View:
    return game.view(0 if game.rules.solo else None)


def _element(shape: Shape) -> str:
    place = f'x="{shape.x}" y="{shape.y}" fill="{shape.fill}"'
    if isinstance(shape, Box):
        return f'<rect {place} width="{shape.width}" height="{shape.height}" rx="{shape.radius}"/>'
    style = f'font-size="{shape.size}" text-anchor="{"middle" if shape.is_centred else "start"}"'
    return f'<text {place} {style} dominant-baseline="central">{escape(shape.text)}</text>'
