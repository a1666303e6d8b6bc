"""From downloads to people and their hand-ins."""
