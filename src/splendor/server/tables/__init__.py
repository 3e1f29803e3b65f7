"""Games at tables: what may happen there, how it is stored, and how it reaches each page."""
