"""The mathematics that a build and a query share."""
