"""What all the other rooms stand on: errors, field annotations, text and addresses."""
