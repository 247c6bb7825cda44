"""What a game says on a forum, whether a moderator pastes it or the judge posts it."""
