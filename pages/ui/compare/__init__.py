"""The views of the Compare page. Each is a function from the workspace to a `Result`."""
