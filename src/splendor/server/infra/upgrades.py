"""Old names, until their importers have moved."""

from splendor.server.infra.database_file import (
    is_ours,
    migrate,
    open_database,
    progress_printer,
    require_usable,
)

__all__ = ["is_ours", "migrate", "open_database", "progress_printer", "require_usable"]
