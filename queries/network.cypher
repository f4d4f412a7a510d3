// What the network says of itself. Every property but `format` and `checksum` is JSON.
MATCH (network:Network) WHERE network.format IS :: INTEGER NOT NULL AND (network.blobs IS NOT NULL OR network.format > 3)
RETURN collect(properties(network)) AS networks
