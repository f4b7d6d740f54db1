"""Short reads that would stall the window, on a thread. A newer request under the same name replaces an older one."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")


class Background(QObject):
    _done = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "background")
        self._latest: dict[str, tuple[Future[Any], Callable[[Any], object]]] = {}
        self._closed = False
        self._done.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(self, name: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """`then` is called on the window's thread, where a failure of `work` is raised too."""
        if self._closed:
            return
        self.forget(name)
        future = self._pool.submit(work)
        self._latest[name] = future, then
        future.add_done_callback(lambda _: self._done.emit(name))

    @property
    def busy(self) -> bool:
        return bool(self._latest)

    def forget(self, *names: str) -> None:
        """With no names, every request."""
        for name in names or list(self._latest):
            if request := self._latest.pop(name, None):
                request[0].cancel()

    def close(self) -> None:
        self._closed = True
        self.forget()
        self._pool.shutdown()

    def _deliver(self, name: str) -> None:
        if name in self._latest and self._latest[name][0].done():
            future, then = self._latest.pop(name)
            then(future.result())
