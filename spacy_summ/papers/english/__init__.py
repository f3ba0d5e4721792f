"""English word lists and patterns for reading papers and rewriting their sentences."""
