"""What the host runs: the server's process, backups and the admin commands."""
