"""The benchmark: `python -m tests.bench --help`. pytest does not run it."""
