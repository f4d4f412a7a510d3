"""Verbal fluency."""

from ndsm.api.base import NetworkBase


class FluencyMethods(NetworkBase):
    pass
