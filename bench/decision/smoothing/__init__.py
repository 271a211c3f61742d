"""The chance that a row is positive at each score, which `auto` chooses by."""
