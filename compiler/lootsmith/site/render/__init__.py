"""Turns values into HTML and text: links, fields, effects, charts and templates."""
