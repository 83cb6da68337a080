"""From a message to ranked entries and a verdict: read, query, measure, rank, decide."""
