"""Which passages of an annual report are the narrative that matters."""
