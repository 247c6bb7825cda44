"""Writing queued reports and notes as mails."""
