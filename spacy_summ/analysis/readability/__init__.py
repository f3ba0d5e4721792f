"""What a sentence needs in order to be understood out of its place."""
