"""What a scenario is made of: sides, forces, zones, tables, objectives and options."""
