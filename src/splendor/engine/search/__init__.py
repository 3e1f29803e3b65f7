"""The tree search, and the compiled parts of the solo beam search."""
