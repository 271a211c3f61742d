"""Files with several models' scores for the same rows."""
