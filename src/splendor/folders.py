"""Where the program keeps things. SPLENDOR_HOME names one folder for all of it."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("SPLENDOR_HOME")
    return Path(home) if home else platformdirs.user_data_path("splendor", appauthor=False)


def cache_folder() -> Path:
    """For what can be made again. SPLENDOR_CACHE names another."""
    named = os.environ.get("SPLENDOR_CACHE")
    return Path(named) if named else platformdirs.user_cache_path("splendor", appauthor=False)
