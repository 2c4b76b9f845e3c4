"""Typed definitions of the bundles: `model` names the types, and each language has a module that prints them."""
