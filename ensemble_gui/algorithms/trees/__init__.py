"""One vectorised tree grower, and what is done with its trees."""
