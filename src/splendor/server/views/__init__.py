"""A table as one visitor may see it: the one place where a game becomes JSON."""
