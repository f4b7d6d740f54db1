"""What the window shows and changes, apart from any widget."""
