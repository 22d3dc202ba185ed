"""Keeps the findings up to date with the session, for as long as they are looked at."""

from PySide6.QtCore import QObject, QTimer, Signal

from ...scene.evaluation.findings import Findings
from ...scene.evaluation.jobs import Piece, evaluate, sweep
from ...scene.evaluation.plan import Plan, Stop, sweep_stops, sweepable
from ..session import Session
from ..worker import Worker

# A slider is likely to move again within this time.
_PAUSE_MS = 200


class Assessor(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._is_watched = self._is_sweeping = False
        self._basis: tuple[object, ...] = ()
        self.findings = Findings(session.study, Plan().folds, 0, {})
        self.setting = ""
        self.stops: list[Stop] = []
        self.is_cancelled = False
        self.worker = Worker(self)
        self.worker.produced.connect(self._take)
        self.worker.finished.connect(self._work)
        self.worker.failed.connect(self._fail)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._work)
        self._working_on: Findings | None = None
        session.changed.connect(self._follow)

    @property
    def is_done(self) -> bool:
        return self.is_cancelled or bool(self.findings.obstacle) or self.progress[0] == self.progress[1]

    @property
    def progress(self) -> tuple[int, int]:
        """Steps done, and steps in all."""
        findings = self.findings
        done = len(findings.folds) + findings.is_complete + len(self.stops) - len(self._untried())
        return done, findings.fold_count + 1 + len(self.stops)

    def watch(self, is_watched: bool) -> None:
        self._is_watched = is_watched
        if is_watched:
            self._follow()
            self._work()
        else:
            self._rest()

    def cancel(self) -> None:
        self._rest()
        self.is_cancelled = True
        self.changed.emit()

    def resume(self) -> None:
        self.is_cancelled = False
        self._work()

    def close(self) -> None:
        self.watch(False)
        self.worker.close()

    def _rest(self) -> None:
        self._pause.stop()
        self.worker.cancel()

    def _follow(self) -> None:
        if not self._is_watched:
            return
        session, before = self._session, (self.findings, self.stops)
        plan, method, seed = (
            Plan.of(session.experiment),
            session.experiment.method,
            session.experiment.data.seed,
        )
        basis = (session.dataset, plan.folds, seed)
        if basis != self._basis or method.key != self.findings.method.key:
            tried = self.findings.tried if basis == self._basis else {}
            self._basis, self.findings = basis, Findings(session.study, plan.folds, seed, tried)
        settings = {} if self.findings.obstacle else sweepable(method, self.findings.data)
        self.setting = plan.setting if plan.setting in settings else next(iter(settings), "")
        self.stops = sweep_stops(method, self.findings.data, self.setting) if self.setting else []
        if (self.findings, self.stops) != before:
            self.is_cancelled = False
            if self.findings is not before[0] or self._is_sweeping or not self.worker.is_busy:
                self._pause.start()
        self.changed.emit()

    def _untried(self) -> list[Stop]:
        return [stop for stop in self.stops if stop.method.key not in self.findings.tried]

    def _work(self) -> None:
        self._pause.stop()
        findings = self._working_on = self.findings
        self._is_sweeping = findings.is_complete
        if self.is_done:
            self.worker.cancel()
        elif findings.is_complete:
            methods = [stop.method for stop in self._untried()]
            self.worker.start(sweep, methods, findings.data, findings.fold_count, findings.seed)
        else:
            findings.forget()
            self.worker.start(evaluate, *findings.job())
        self.changed.emit()

    def _take(self, piece: Piece) -> None:
        if self._working_on is self.findings:
            self.findings.take(piece)
            self.changed.emit()

    def _fail(self, error: Exception) -> None:
        if self._working_on is self.findings:
            self.findings.forget()
            is_expected = isinstance(error, ValueError)
            self.findings.obstacle = f"A fold failed. {error}" if is_expected else "The evaluation failed."
            self.changed.emit()
            if not is_expected:
                self._session.refused.emit(error)
