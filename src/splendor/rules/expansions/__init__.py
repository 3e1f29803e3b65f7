"""The four expansions of the 2025 edition, with one module for each. Any of them combine."""
