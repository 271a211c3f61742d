"""Whether a threshold that is in use still meets its requirements on new rows."""
