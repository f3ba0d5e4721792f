"""Turn a paper's own sentences into sentences that cite it."""
