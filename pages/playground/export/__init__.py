"""What the learner takes away."""
