"""What differs between languages. Word lists and patterns are data, in a folder for each."""
