"""The solo solver, which sees the order of the decks, and the dealer of winnable deals."""
