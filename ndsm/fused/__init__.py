"""The default model: a weighted mean of calibrated features, less penalties for what turns a meaning round."""
