"""The signature bench: is this a natural signature by the person who made the known ones?"""
