"""What is added to rendered pages: bylines, links, the menu, the feed and the search index."""
