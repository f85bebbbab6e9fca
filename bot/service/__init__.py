"""The one way through: locks, transactions, deadlines and computer turns."""
