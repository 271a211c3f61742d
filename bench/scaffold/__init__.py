"""The files that `new` and `add` write. They are written once, and are their owner's from then on."""
