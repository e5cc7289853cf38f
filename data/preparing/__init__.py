"""From a table to a model's X and y."""
