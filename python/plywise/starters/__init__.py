"""Files to start from. `python -m plywise.starters` copies them to the current folder."""
