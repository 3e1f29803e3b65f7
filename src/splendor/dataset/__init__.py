"""Writes games to a Parquet file with a row for each decision. This needs the extra `data`."""
