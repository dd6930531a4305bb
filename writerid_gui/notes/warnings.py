"""What qualifies a result."""
