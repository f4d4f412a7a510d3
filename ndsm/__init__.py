"""Network-based distributional semantic models: how alike two texts are, and why.

`open` gives a `Network`, whose methods answer every question, and `build` makes one.
`__init__.pyi` lists the names. Each is imported on its first use, so that `import ndsm` is quick.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
