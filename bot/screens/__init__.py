"""What each chat should show: text, buttons and pictures, in each language."""
