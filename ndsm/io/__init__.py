"""Tables and exports, in and out."""
