"""What the table offers for standing orders, and for the orders that only an option allows."""
