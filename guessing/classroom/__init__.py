"""Hand-ins in; gradebook and reports out."""
