"""Corpora in their own layouts, as task files."""
