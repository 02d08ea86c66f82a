"""Scoring the parser on labelled articles, and fitting its weights."""
