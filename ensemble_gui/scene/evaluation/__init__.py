"""Judging the current method on rows that it never learned from."""
