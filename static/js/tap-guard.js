// A control that has just appeared under a finger can't be hit for a moment, so the second half of a double
// tap is lost. Controls elsewhere, those that were already there, and the keyboard work at once.
//
// Not a module, and after the styles, so that it sees a new page's controls as soon as they are laid out.
{
  const CONTROLS = "a[href], button, summary, select, [type=checkbox], [type=radio]";
  const KEY = "last tap";
  const DOUBLE_TAP = 500; // the longest pause that systems take for one, by default
  const FINGER_LINGERS = 15000; // over a button whose answer is slow
  const FINGER_WIDTH = [0, -16, 16];

  const held = new Set();
  const changes = new MutationObserver(() => holdWhatIsNew());
  let tap = null;
  let tapped = null;
  let known = new Map(); // the controls under the finger, with what each would do

  const controlOf = (node) => node?.closest?.("label") ?? node?.closest?.(CONTROLS);

  const controlsUnder = ({ x, y }) =>
    FINGER_WIDTH.flatMap((across) =>
      FINGER_WIDTH.map((down) => controlOf(document.elementFromPoint(x + across, y + down))),
    ).filter(Boolean);

  // A redraw can turn one button into another. A tap may reword its neighbours, which stay what they were.
  const purposeOf = (control) => {
    const field = control.control ?? control;
    const words = control === tapped && field === control ? control.textContent.trim() : "";
    return JSON.stringify([
      words,
      ...["href", "name", "value", "formaction"].map((name) => field.getAttribute(name)),
      ...["id", "action"].map((name) => field.form?.getAttribute(name)),
    ]);
  };

  // An animation leaves no attribute that a redraw could take away.
  const hold = (control) => {
    const waiting = control.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP);
    held.add(control);
    waiting.onfinish = () => held.delete(control);
  };

  const stopWatching = () => {
    tap = null;
    changes.disconnect();
  };

  const holdWhatIsNew = () => {
    if (!tap || Date.now() - tap.at > FINGER_LINGERS) return stopWatching();
    const isNew = (control) => known.get(control) !== purposeOf(control);
    const control = controlsUnder(tap).find(isNew);
    if (!control) return;
    known.set(control, purposeOf(control));
    hold(control);
    holdWhatIsNew(); // a tap would now fall through to whatever lies beneath
  };

  const watch = (spot) => {
    tap = spot;
    changes.observe(document, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  };

  const noteTap = ({ clientX: x, clientY: y, target }) => {
    watch({ x, y, at: Date.now() });
    tapped = controlOf(target);
    const there = [...held, ...controlsUnder(tap)];
    known = new Map(there.map((control) => [control, purposeOf(control)]));
  };

  /** The next page takes the last tap over. It isn't stored sooner, as a spot could give a choice away. */
  const swapStoredTap = (spot) => {
    try {
      const stored = JSON.parse(sessionStorage.getItem(KEY));
      if (spot) sessionStorage.setItem(KEY, JSON.stringify(spot));
      else sessionStorage.removeItem(KEY);
      return stored;
    } catch {
      return null; // storage is blocked
    }
  };

  addEventListener("pointerdown", noteTap, true);
  // Styles can show a control when a box is ticked, with no change to the document.
  addEventListener("change", holdWhatIsNew);
  // What somebody scrolls to has not appeared by itself.
  for (const type of ["pointercancel", "wheel", "keydown"])
    addEventListener(type, stopWatching, { capture: true, passive: true });
  // For what the game puts in the way of a finger that is still on its way down.
  document.addEventListener("control-sprang-up", ({ detail }) => hold(detail));
  addEventListener("pagehide", () => swapStoredTap(tap));

  const earlier = swapStoredTap(null);
  if (earlier) watch(earlier);
}
