"""What an examiner looks at: heat, blocks and letterforms."""
