"""From a fitted model to the panels, readouts and verdict."""
