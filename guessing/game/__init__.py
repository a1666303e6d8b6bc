"""The rules of every game. Nothing here prints, asks or uses global random state."""
