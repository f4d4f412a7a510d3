// Each abbreviation that the text defines, what it stands for, and how often it is defined so.
MATCH (short:Abbreviation WHERE short.name IS NOT NULL AND short.expansion IS NOT NULL)
RETURN short.name AS name, short.expansion AS expansion, coalesce(short.count, 1) AS count ORDER BY name, expansion
