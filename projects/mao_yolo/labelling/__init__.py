"""Labels for a camera's frames, from a teacher model in place of a person."""
