"""A document as its text and its blocks, and how plain text gets them."""
