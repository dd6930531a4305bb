"""The one viewer of Examine: two pages, the list beside them, and the tool that is open."""
