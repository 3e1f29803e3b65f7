"""Trains the networks by self-play. Fitting needs the extra `train`."""
