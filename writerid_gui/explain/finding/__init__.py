"""Find a word or letter again, on any page and in any hand, by its shape alone."""
