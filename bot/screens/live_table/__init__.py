"""Views as the live table draws them: data and plain text, never markup."""
