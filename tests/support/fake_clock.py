"""A clock that moves only when a test moves it."""


class Timer:
    def __init__(self, clock, due, callback):
        self._clock, self._due, self.callback = clock, due, callback

    def when(self):
        return self._due

    def cancel(self):
        if self in self._clock.timers:
            self._clock.timers.remove(self)


class FakeClock:
    def __init__(self):
        self.now, self.timers = 0.0, []

    def time(self):
        return self.now

    def call_later(self, delay, callback):
        self.timers.append(timer := Timer(self, self.now + delay, callback))
        return timer

    def advance(self, seconds):
        end = self.now + seconds
        while due := [timer for timer in self.timers if timer.when() <= end]:
            self.timers.remove(timer := min(due, key=Timer.when))
            self.now = timer.when()
            timer.callback()
        self.now = end
