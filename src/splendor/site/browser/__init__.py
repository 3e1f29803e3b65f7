"""The Python that runs in the browser's two workers. `web/python/` starts it."""
