"""From a template and the records to one page of Markdown."""
