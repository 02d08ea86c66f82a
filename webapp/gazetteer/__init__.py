"""Growing an archive's gazetteer: from files, from GeoNames and by editing."""
