"""What is added to rendered pages: links, notebooks, the menu, the search index and the sitemap."""
