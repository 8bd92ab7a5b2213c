"""DuckDB, which also reads and writes the files of the other engines."""
