"""The methods of `Network`, one module a job."""
