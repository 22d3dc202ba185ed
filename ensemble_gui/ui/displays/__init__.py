"""Each page without its controls, for the presenter and for every export."""
