"""Play against anyone's guessing game and name its faults, whatever its wording."""
