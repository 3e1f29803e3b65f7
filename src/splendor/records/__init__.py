"""Games as text files that a person can read and type."""
