"""From the controls to a fitted model."""
