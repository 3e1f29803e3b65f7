"""Forced wins in one to three turns. Only mining them needs the engine."""
