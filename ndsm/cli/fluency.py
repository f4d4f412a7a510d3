"""Verbal fluency."""

import typer

commands = typer.Typer()
