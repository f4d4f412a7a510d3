// The $property of each of a user's nodes.
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
RETURN element, node[$property] AS value
