"""The parts of the Predict page: one typed row, or many from a file."""
