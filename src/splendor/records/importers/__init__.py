"""Games from other sources than our own writer: typed text and Board Game Arena."""
