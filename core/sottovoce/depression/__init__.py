"""Speech markers, and estimators of depression level with their validation."""
