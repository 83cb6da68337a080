"""A Diagnosis becomes a conversation, in Slack or a terminal. Private to Seenit."""
