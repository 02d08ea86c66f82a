"""Finding Jamaican communities in Wikipedia, and proposing them for the gazetteer."""
