"""A learner's code: load it, talk to it, bound it, confine it."""
