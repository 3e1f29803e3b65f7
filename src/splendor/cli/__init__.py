"""The `splendor` command: one thin module for each subcommand."""
