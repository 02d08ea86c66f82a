"""The YaadMap application: scraper, archive, analysis, pages and command line."""
