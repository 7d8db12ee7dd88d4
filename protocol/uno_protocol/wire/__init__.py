"""Bytes to messages and back, and the checks on what a client sends."""
