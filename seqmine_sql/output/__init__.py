"""An answer's ways out of the engine: files, the terminal and tables."""
