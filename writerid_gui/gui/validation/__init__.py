"""How well the methods do on a collection."""
