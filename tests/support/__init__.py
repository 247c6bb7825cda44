"""What the tests share: small games, real servers on loopback, and checks written without pbem."""
