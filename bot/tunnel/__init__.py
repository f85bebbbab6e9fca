"""The tunnel by which phones reach the live table on a computer with no public address."""

from bot.tunnel.cloudflare import Cloudflare
from bot.tunnel.provider import Provider
from bot.tunnel.tailscale import Tailscale

PROVIDERS: dict[str, type[Provider]] = {"cloudflare": Cloudflare, "tailscale": Tailscale}
