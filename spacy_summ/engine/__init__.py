"""The path from a Doc to its summary: settings, the choice of route, solving and wording."""
