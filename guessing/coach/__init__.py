"""What went wrong, and why. A cause is named only when there is evidence for it."""
