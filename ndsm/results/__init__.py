"""What ndsm's answers hold. Each is a frozen record with its evidence."""
