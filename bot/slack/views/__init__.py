"""State becomes Block Kit. Nothing here does I/O."""
