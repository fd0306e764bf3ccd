"""Terminals. Only this folder imports blessed."""
