"""zici's language server."""

from zici_server.server import serve

__all__ = ["serve"]
