WITH *, [[at IN range(0, size(words) - 1) WHERE NOT words[at] IN words[at + 1..] | words[at]]] AS phrases
WITH *, [[name IN phrases[0] | 1.0 * size([word IN words WHERE word = name]) / size(words)]] AS shares
