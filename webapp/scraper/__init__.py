"""Collects articles from news sites. Importing the package loads nothing; see its modules."""
