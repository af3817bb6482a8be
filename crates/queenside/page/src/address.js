// Keeps the step in the address, as `#step=120`, so that a reload or a link comes back to it.

/** Safari allows 100 changes in 30 seconds. This many are made at once, and then one a second. */
const PROMPT_CHANGES = 60;
const PERIOD_MS = 30_000;
const DELAY_MS = 1000;

/** @param {import("./watch.js").Watching} watching */
export function keepStepInAddress({ player, recording, onChange }) {
  const read = () => player.goTo(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
  read();
  window.addEventListener("hashchange", read);

  const write = () => {
    try {
      history.replaceState(null, "", `#step=${recording.position}`);
    } catch {
      // A sandboxed frame, as in a notebook, has no address to change.
    }
  };
  let recentChanges = 0;
  let isWaiting = false;
  onChange(() => {
    if (!player.isPlaying && recentChanges < PROMPT_CHANGES) {
      write();
      recentChanges++;
      setTimeout(() => recentChanges--, PERIOD_MS);
    } else if (!isWaiting) {
      isWaiting = true;
      setTimeout(() => {
        isWaiting = false;
        write();
      }, DELAY_MS);
    }
  });
}
