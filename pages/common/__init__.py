"""The controls, readouts and charts that several scenes share, each written once."""
