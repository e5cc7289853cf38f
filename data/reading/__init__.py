"""From the bytes of a learner's file to a table."""
