"""A table, and what may be done at one. Nothing here waits or touches the disk."""
