"""Guides and packs become entries, and entries a searchable snapshot. Private to Seenit."""
