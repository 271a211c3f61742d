"""The check of several classes, where a rule takes the threshold's place."""
