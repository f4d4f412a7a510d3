"""What a network is made from, apart from a corpus: vector files, encoders and word lists."""
