"""Games as data: a Parquet file with a row for each decision. It needs the extra `data`."""
