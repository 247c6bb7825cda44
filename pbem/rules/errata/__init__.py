"""The mistakes of earlier revisions of the rules, so that `verify` can play an old entry as it was played.

`revision_N` undoes what revision N + 1 corrected. An entry of revision N is played with that module and all
the later ones switched on. Nothing else imports them.
"""
