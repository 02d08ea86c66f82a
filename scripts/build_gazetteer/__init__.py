"""Builds data/gazetteer from pinned packages and the files in data/gazetteer/curated."""
