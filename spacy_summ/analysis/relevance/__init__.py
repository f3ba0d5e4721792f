"""How well each sentence answers a query."""
