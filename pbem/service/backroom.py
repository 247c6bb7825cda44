"""The second process of a judge that serves the table. It does the mail and the computer's thinking.

Python's threads take turns, so this work would slow every tap if the server's own process did it. The two
share only the home. A byte on standard input says that the computer may have work; its end says to stop.
"""

import os
import sys
import threading
import time
from pathlib import Path

from pbem.judge.games.open_games import OpenGames
from pbem.judge.judge import Judge
from pbem.judge.upkeep.host_alerts import describe_error
from pbem.judge.upkeep.timekeeper import Timekeeper
from pbem.service.running import stopped_by_signals, timed_log
from pbem.settings import Settings, load_settings

_LOOK = 5  # seconds between looks for turns that another process has left to the computer
_KEPT = 5  # open games; reading one again costs little beside the thinking
_BEACON_REST = 60  # seconds without asking a relay that is down


def main(home: Path, with_mail: bool) -> None:
    woken = threading.Event()
    threading.Thread(target=_listen, args=[woken], daemon=True).start()
    if not with_mail:
        _play_for_the_computer(home, Settings(), woken)
        return
    from pbem.service.loop import Service

    settings = load_settings(home)
    # On a thread of its own, so that a silent mail server keeps no player waiting.
    threading.Thread(target=_play_for_the_computer, args=[home, settings, woken], daemon=True).start()
    with Judge(home) as judge:
        service = Service(judge, settings, timed_log)
        with stopped_by_signals(service.stop, status=0):
            service.run()


def _listen(woken: threading.Event) -> None:
    while os.read(sys.stdin.fileno(), 4096):
        woken.set()
    os._exit(0)  # the server has been killed


def _play_for_the_computer(home: Path, settings: Settings, woken: threading.Event) -> None:
    judge = Judge(home)
    judge.games = OpenGames(_KEPT)
    timekeeper, beacon_due = Timekeeper(judge, settings, time.time), 0.0
    while True:
        woken.clear()
        try:
            lines = []
            if time.monotonic() >= beacon_due:
                lines = timekeeper.play_announced()
                beacon_due = time.monotonic() + _BEACON_REST * timekeeper.beacon_down
            for line in lines + timekeeper.give_hints() + timekeeper.play_all_bots(wait=True):
                timed_log(line)
        except Exception as error:
            timed_log(f"The computer cannot play just now. {describe_error(error)}", trouble=True)
        woken.wait(_LOOK)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]), with_mail=sys.argv[2] == "mail")
    except Exception as error:
        timed_log(describe_error(error), trouble=True)
        sys.exit(2)
