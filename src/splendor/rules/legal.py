"""These names have moved to `rules.moves`."""

from splendor.rules.moves import eligible_nobles as eligible_nobles
from splendor.rules.moves import usual_payment as usual_payment
