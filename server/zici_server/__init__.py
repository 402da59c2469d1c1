"""zici's language server."""

from zici_server.process import serve

__all__ = ["serve"]
