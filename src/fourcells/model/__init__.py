"""What the other layers talk about: the course folder, its assignments, verdicts and marks."""
