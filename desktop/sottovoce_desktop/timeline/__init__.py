"""Both recordings on one time axis."""
