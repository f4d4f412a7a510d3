"""How two texts differ: their terms are paired, each difference is named, and those compose to one relation."""
