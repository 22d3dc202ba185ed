"""What families of methods have in common, so that each method is one short file."""
