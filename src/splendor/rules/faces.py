"""These names have moved to `rules.notation`."""

from splendor.rules.notation import card_named as card_named
from splendor.rules.notation import face_text as face_text
from splendor.rules.notation import noble_named as noble_named
from splendor.rules.notation import with_numbers as with_numbers
