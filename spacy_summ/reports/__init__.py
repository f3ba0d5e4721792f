"""All that is particular to long reports: analysis, methods, the page and the XML."""
