"""The analysis board and the position editor. Each request brings its game along, as a record."""
