"""The database: its schema, its one thread, and tables as rows."""
