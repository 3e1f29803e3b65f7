"""A package, so that its tests share a browser and a server, which end before other tests run."""
