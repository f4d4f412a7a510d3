"""The methods of `Network`, with one module for each topic."""
