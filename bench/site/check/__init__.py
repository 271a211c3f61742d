"""The check page at build: the Python that the site serves for it, and its example's result."""
