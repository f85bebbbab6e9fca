"""Handlers turn an update into a request to the service, and word its answer."""
