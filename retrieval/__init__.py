"""A message and its files become a Diagnosis. Private to Seenit."""
