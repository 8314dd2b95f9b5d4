"""The parts of the Check my code page."""
