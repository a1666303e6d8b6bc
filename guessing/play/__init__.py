"""Thin faces on `guessing.game`: the console, the notebook widgets and the Tk windows."""
