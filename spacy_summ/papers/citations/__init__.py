"""Score the sentences of papers by what other papers say of them (AbuRa’ed and Saggion)."""
