"""The names that `ndsm` exports from outside its own package."""

from ndsm_loader.errors import InputError, NdsmError, ServerError
from ndsm_loader.io.inputs import ListLike, TableLike
from ndsm_loader.text.lexicon import Reading

__all__ = ["InputError", "ListLike", "NdsmError", "Reading", "ServerError", "TableLike"]
