"""The comparisons that the docs report."""
