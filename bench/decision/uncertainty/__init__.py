"""How much the rows can tell: their noise, floors, rates and periods."""
