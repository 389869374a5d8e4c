"""A seeded generator of killer sudoku pictures, wider in its looks than the real world."""
