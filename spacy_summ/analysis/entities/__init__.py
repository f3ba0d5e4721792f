"""The entity grid, and the coherence and entity weights that come from it."""
