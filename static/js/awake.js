// Keeping a screen that nobody touches from going dark.
import { listen } from "./page.js";

/** Only a secure page may ask, and a low battery may refuse. Hiding the page lets go. */
export function stayAwake(isWanted = () => true) {
  let lock = null;
  const follow = () => {
    if (isWanted() && !document.hidden) {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      lock?.then((granted) => granted?.release());
      lock = null;
    }
  };
  follow();
  document.addEventListener("visibilitychange", follow);
  listen("game-changed", follow);
}
