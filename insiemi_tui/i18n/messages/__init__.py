"""Every message as (Italian, English), side by side so that neither falls behind."""

from importlib import import_module
from pkgutil import iter_modules

MESSAGES: dict[str, tuple[str, str]] = {
    key: texts
    for module in iter_modules(__path__)
    for key, texts in import_module(f"{__name__}.{module.name}").MESSAGES.items()
}
