// The data of ndsm's private records, in the order of $keys. A missing record is ''.
UNWIND $keys AS key
OPTIONAL MATCH (record:Record {key: key})
RETURN collect(coalesce(record.data, '')) AS data
