"""Runs the `splendor` command with fixed seeds, so that deals, lots and bots repeat in every run.

Each generator starts from the same seed, so no test depends on those that ran before it. Tokens,
keys and table ids stay random.
"""

import random
import secrets
import tempfile  # noqa: F401  (It must keep the real generator for its file names.)

SEED = 1


class Seeded(random.Random):
    def __init__(self, seed=None):
        super().__init__(SEED if seed is None else seed)


if __name__ == "__main__":
    # The package copies these names when it is imported, so they are replaced first.
    random.Random = random.SystemRandom = Seeded
    secrets.randbits = lambda bits: Seeded().getrandbits(bits)
    secrets.randbelow = lambda limit: Seeded().randrange(limit)

    from splendor.cli.app import main

    main()
