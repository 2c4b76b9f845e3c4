"""Finds the ways in which a player could make money or materials from nothing."""
