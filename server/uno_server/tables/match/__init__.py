"""The parts of a match that is on. None of them stores or sends anything."""
