#!/usr/bin/env python3
import abc

MAX_IDLE = 4
type Pair[T] = tuple[T, T]
double = lambda n: n * 2

try:
    import ssl
except ImportError:
    ssl = None


class Dialer(abc.ABC, Generic[T], metaclass=Meta):
    """Opens connections."""

    retries = 3
    address: str

    @abc.abstractmethod
    def dial(self):
        """Open one."""

    def close(self):
        raise NotImplementedError("close")

    def idle(self): ...

    # Doubles the wait.
    @retry(times=3)
    @deprecated("use dial")
    async def redial(
        self, delay: float = 1.0
    ) -> None:  # noqa
        passes = 0

        def wait():
            return delay

        return wait
        # left over


class DialerCase(unittest.TestCase):
    def test_dial(self):
        passing()
