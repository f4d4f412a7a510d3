"""Spreading activation."""

from ndsm.api.base import NetworkBase


class SpreadingMethods(NetworkBase):
    pass
