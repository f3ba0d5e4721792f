"""Train the relevance model."""
