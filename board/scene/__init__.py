"""What a scene is made of: controls, panels, marks, formulas, colours and language."""
