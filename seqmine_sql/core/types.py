"""Types, as DuckDB names them. The other engines describe theirs by the same names."""

INTEGER = r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER"
