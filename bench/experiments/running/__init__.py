"""Running studies: from their points to records, and from records to a check by refitting."""
