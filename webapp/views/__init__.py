"""Pages and JSON. A view validates its input, calls the archive or the analysis, and renders."""
