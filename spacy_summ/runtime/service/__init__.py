"""The HTTP service. The process that answers never loads spaCy; its workers do."""
