"""Tables: opening them, acting on them, their deadlines, and what is kept of them."""
