"""The views of the Compare page. Each is a function of the workspace."""
