"""The frame that shows at once. Nothing here imports more than Qt."""
