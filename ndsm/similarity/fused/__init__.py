"""The default models: a weighted mean of calibrated features, less penalties such as negation and antonymy."""
