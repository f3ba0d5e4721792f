"""Topics by LDA, and which one each sentence has."""
