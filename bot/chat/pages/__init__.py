"""One module for each page: its notice, how it is drawn, and the commands and taps that lead to it.

Every module here is imported with the package, so a new one needs no entry anywhere else.
"""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
