"""`python -m seqmine_sql` is the `seqmine` command."""

from seqmine_sql.cli import main

main()
