"""Several methods on the same data and split, under one timeline."""
