// What a neighbouring word, on one side, says of each part of speech.
MATCH (cue:PosCue)
RETURN cue.side AS side, cue.name AS name, [cue.noun, cue.verb, cue.adjective, cue.adverb] AS weights
