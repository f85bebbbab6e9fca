"""The live table's server side. The page itself is in `bot/web/page`."""
