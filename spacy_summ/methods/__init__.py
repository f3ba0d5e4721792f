"""One file for each method or route. `plan.py` says what a method is."""
