"""SQLite: the events of each table, the ledger of results, and reviews."""
