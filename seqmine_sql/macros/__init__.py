"""The SQL macros, rendered from the same scripts that the driver plays."""
