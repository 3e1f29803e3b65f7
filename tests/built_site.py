"""The static site, built once for all the tests that need it."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import pytest

from splendor.site.build import write_site
from splendor.site.tools import CannotBuild, require_tools


def skip_without_tools() -> None:
    """Skips a test that needs the site if it cannot be built, unless SPLENDOR_SITE=1."""
    try:
        require_tools()
    except CannotBuild as error:
        if os.environ.get("SPLENDOR_SITE"):
            raise
        pytest.skip(str(error))


@cache
def built_site() -> Path:
    """Returns a folder that no test may change."""
    skip_without_tools()
    folder = Path(tempfile.mkdtemp(prefix="splendor-site-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    write_site(folder)
    return folder
