"""Judging trained ensembles, and studying why they work."""
