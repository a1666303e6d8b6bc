"""Use a learner's objects, widgets, windows and games, and retell what happened."""
