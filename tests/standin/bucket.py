"""A rate limit of Discord's on one route."""

import time


class Bucket:
    def __init__(self, requests, seconds, announced):
        """Unless it is `announced` in headers, the bot learns of the limit only from a 429."""
        self._size, self._seconds, self._announced = requests, seconds, announced
        self._remaining, self._resets_at = requests, 0.0

    @property
    def reset_after(self):
        return max(0.0, self._resets_at - time.monotonic())

    @property
    def headers(self):
        if not self._announced:
            return {}
        return {
            "X-RateLimit-Limit": str(self._size),
            "X-RateLimit-Remaining": str(self._remaining),
            "X-RateLimit-Reset-After": f"{self.reset_after + 0.001:.3f}",
        }

    def take(self):
        if not self.reset_after:
            self._remaining, self._resets_at = self._size, time.monotonic() + self._seconds
        if not self._remaining:
            return False
        self._remaining -= 1
        return True
