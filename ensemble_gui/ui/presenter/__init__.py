"""Presenter mode, and the keys that make a pointer unnecessary."""
