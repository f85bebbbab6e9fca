"""Films the live table frame by frame, on a clock of its own, so that a busy machine drops none."""

import io

from PIL import Image

from tests.support.clumsy import Finger

# Holds every animation, and every timer that is long enough to be a scene's.
_HOLD = """() => {
  const [wait, clear, animate] = [setTimeout, clearTimeout, Element.prototype.animate];
  const timers = new Map();
  let [now, id] = [0, 1e6];
  window.setTimeout = (then, ms) =>
    ms >= 150 ? timers.set(++id, { then, at: now + ms }) && id : wait(then, ms);
  window.clearTimeout = (id) => timers.delete(id) || clear(id);
  Element.prototype.animate = function (...how) {
    const motion = animate.apply(this, how);
    motion.pause();
    return motion;
  };
  window.advance = async (ms) => {
    now += ms;
    for (const motion of document.getAnimations()) {
      const over = motion.currentTime + ms >= motion.effect.getComputedTiming().endTime;
      if (over) motion.finish();
      else motion.currentTime += ms;
    }
    for (const [id, { then, at }] of timers) if (at <= now && timers.delete(id)) then();
    await new Promise(requestAnimationFrame);
    return "playing" in game.dataset || document.getAnimations().length > 0;
  };
  window.showFinger = (x, y) => {
    const dot = (window.dot ??= document.body.appendChild(document.createElement("i")));
    dot.style.cssText = `position: fixed; z-index: 99; pointer-events: none; border-radius: 50%;
      left: ${x - 17}px; top: ${y - 17}px; width: 34px; height: 34px; background: #0004;
      border: 3px solid #fff; box-shadow: 0 0 4px #000`;
  };
}"""


class Film:
    def __init__(self, live, step=70):
        self.live, self.step, self.shots = live, step, []
        self._finger = Finger(live)

    async def start(self):
        await self.live.page.evaluate(_HOLD)

    async def _shoot(self):
        """Whether anything is still moving."""
        moving = await self.live.page.evaluate("(ms) => advance(ms)", self.step)
        self.shots.append(Image.open(io.BytesIO(await self.live.page.screenshot())).convert("RGB"))
        return moving

    async def roll(self, hold=0):
        """Until all is still, and so many ms more."""
        await self.live.until(bool)
        while await self._shoot():
            pass
        self.shots += self.shots[-1:] * (hold // self.step)

    async def touch(self, thing, to=None):
        """A tap, or a drag, with the finger in the picture."""
        end = to and await self.live.point_of(to)
        start = await self.live.aim(thing)
        await self._finger.down(start)
        for part in [n / 8 for n in range(9)] + [1] * 2 if to else [0]:
            point = [a + (b - a) * part for a, b in zip(start, end or start, strict=True)]
            await self._finger.move(point)
            await self.live.page.evaluate("(point) => showFinger(...point)", point)
            await self._shoot()
        await self._finger.up()
        await self.live.page.evaluate("showFinger(-99, -99)")
        await self.live.page.wait_for_timeout(200)
        await self.roll()

    def save(self, path):
        first, *rest = self.shots
        first.save(
            path, save_all=True, append_images=rest, duration=self.step, quality=70, method=6
        )
