"""Importers read games that are not in the strict format: typed text and other sites' pages."""
