"""Plays the scripts of sql/, and keeps track of the work tables that they make."""
