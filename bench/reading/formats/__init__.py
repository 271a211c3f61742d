"""One module for each format: its bytes in, a `Sheet` out. `table.py` chooses among them by suffix."""
