"""These names have moved to `rules.refusal`."""

from splendor.rules.refusal import checked as checked
