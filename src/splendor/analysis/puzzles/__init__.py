"""A puzzle is a forced win in one to three turns. Only mining new ones needs the engine."""
