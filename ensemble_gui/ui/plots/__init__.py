"""Plots: frames drawn on pyqtgraph views."""
