"""The store of articles and incidents. This file imports nothing, so that `parse` can look for one quickly."""
