"""Statistics: who is credited for a match, careers and seasons."""
