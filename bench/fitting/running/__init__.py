"""Making the fits: the cache, and the workers on this machine or a cluster."""
