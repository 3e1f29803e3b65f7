"""These names have moved to `rules.deal`."""

from splendor.rules.deal import SplitMix64 as SplitMix64
from splendor.rules.deal import shuffled as shuffled
