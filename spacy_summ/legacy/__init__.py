"""Opens what earlier releases stored. Import it only when such a file is met."""
