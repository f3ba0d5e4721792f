"""Recipes that rebuild the shipped weights and the published figures. Run them from a clone."""
