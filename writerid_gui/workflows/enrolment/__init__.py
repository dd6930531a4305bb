"""From files and labels to known pages."""
