"""People and homes, and what each may do: profiles, owners, the door, permissions."""
