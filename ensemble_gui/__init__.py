"""Ensemble Explorer: watch ensembles learn, step by step."""
