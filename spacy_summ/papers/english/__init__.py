"""English word lists and patterns for rewriting a paper's sentences."""
