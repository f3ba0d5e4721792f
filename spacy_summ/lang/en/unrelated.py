"""Sentences with nothing in common, which show what an encoder's cosine is by chance."""

UNRELATED = (
    "The committee will vote on the budget next week.",
    "Otters crack clams open on their chests.",
    "Who wrote the opera?",
    "This kettle leaks, and I want a refund.",
    "Rain is expected over the northern hills.",
    "How is a hash table resized?",
)
