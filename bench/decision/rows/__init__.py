"""A caller's labels, times and other columns, checked and sorted into each class's rows."""
