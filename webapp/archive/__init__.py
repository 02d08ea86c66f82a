"""The store of articles and incidents. Nothing is imported here, so that `parse` can look for it fast."""
