"""Old names, until their importers have moved."""

from splendor.server.infra.database_file import AlreadyRunning, admin_file, sole_server

__all__ = ["AlreadyRunning", "admin_file", "sole_server"]
