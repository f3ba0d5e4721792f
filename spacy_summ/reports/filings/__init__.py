"""What a filing such as a 10-K says of its year: its parts, its headline figures, its themes."""
