// What the network says of itself. Every property but `format`, `checksum` and a merge's `ndsm` is JSON.
MATCH (network:Network)
WHERE network.ndsm = true OR (network.format IS :: INTEGER NOT NULL AND (network.blobs IS NOT NULL OR network.format > 3))
RETURN collect(properties(network)) AS networks
