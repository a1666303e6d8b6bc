"""A stand-in for the tkinter of beginners' tutorials. It records what would be seen.

Checks use it on every computer, so that marks never depend on having a screen. It makes the same
fuss as Tk over a beginner's slips. Where real tkinter has something that it lacks, it gives up.
"""
