"""These names have moved to `display.text`."""

from splendor.display.text import UNNAMED as UNNAMED
from splendor.display.text import name_for as name_for
from splendor.display.text import public_name as public_name
