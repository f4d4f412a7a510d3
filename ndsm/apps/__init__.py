"""The applications, each of which builds on the core and serves one kind of user."""
