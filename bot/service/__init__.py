"""The layer between the chat and the tables: locks, transactions, deadlines and computer turns."""
