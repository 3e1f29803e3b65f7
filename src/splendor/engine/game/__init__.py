"""The packed position, its legal actions, and what they do."""
