"""Files with a column of probabilities for each of several classes."""
