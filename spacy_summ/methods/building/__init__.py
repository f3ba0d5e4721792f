"""What methods share: lengths, candidates, repeats, order and the query."""
