"""Running studies: from their points to records, through the cache and the workers, and verifying them."""
