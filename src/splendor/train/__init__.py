"""Learning the networks from the program's own games. Fitting needs the extra `train`."""
