"""Tables in memory, their watchers, and the timer."""
