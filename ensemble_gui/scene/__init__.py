"""From a run and a position in it to everything on screen, with no Qt."""
