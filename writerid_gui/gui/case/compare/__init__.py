"""The Compare tab: two pages side by side, under the finding. Why and Blocks draw on them too."""
