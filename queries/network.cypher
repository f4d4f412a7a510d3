// What the network says of itself. Every property but `format` is JSON.
MATCH (network:Network)
RETURN collect(properties(network)) AS networks
