"""What knows nothing of Splendor: HTTP, the database and its migrations, timers and threads."""
