"""Trained weights, the list of hub models, the sample and the icons."""
