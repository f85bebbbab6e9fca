"""What the chat and the page both say, as data. Nothing here knows HTML."""
