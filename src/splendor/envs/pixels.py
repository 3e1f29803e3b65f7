"""Draws a view as an RGB image."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from splendor.display.picture import Box, picture, size
from splendor.engine.compile.jit import Array
from splendor.rules.state import View

_font = cache(ImageFont.load_default)


def pixels(view: View, names: Sequence[str]) -> Array:
    image = Image.new("RGB", size(view))
    draw = ImageDraw.Draw(image)
    for shape in picture(view, names):
        if isinstance(shape, Box):
            corners = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
            draw.rounded_rectangle(corners, shape.radius, shape.fill)
        else:
            anchor = "mm" if shape.is_centred else "lm"
            draw.text((shape.x, shape.y), shape.text, shape.fill, _font(shape.size), anchor)
    return np.array(image)
