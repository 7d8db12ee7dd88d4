"""Clients' requests: who may make each one, and what it does."""
