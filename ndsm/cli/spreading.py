"""Spreading activation."""

import typer

commands = typer.Typer()
