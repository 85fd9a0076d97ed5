"""What makes fitting and predicting quick. It changes no result, so a reader may skip it."""
