"""The installed version, in a module that is quick to import."""

from importlib.metadata import version

__version__ = version("ndsm")
