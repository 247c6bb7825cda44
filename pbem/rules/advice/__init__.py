"""What a legal sheet leaves undone or puts at risk, worked out from the sender's view."""
