"""Finding place names in text, scoring them and choosing among namesakes."""
