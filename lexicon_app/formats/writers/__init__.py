"""Exports: build the types of `content`, and hand them to an entry of `registry.EXPORTS`."""
