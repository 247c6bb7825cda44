"""The table: the web server through which a game is played in a browser. Start at `app.py`."""
