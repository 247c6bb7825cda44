"""Building order objects from the grammar's rules while Lark parses, so that no parse tree is made."""
