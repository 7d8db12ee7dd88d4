"""What the rest of the package stands on: errors, field annotations, text and addresses."""
