// Shows a toast, and lists the controls, headings and odds that it covers or moves.
async (words) => {
  const { toast } = await import("/static/js/page.js");
  const things = [
    ...document.querySelectorAll("a, button, input, summary, h1, h2, h3, td, .figure, [role=timer]"),
  ].filter((thing) => !thing.closest(".unseen, .skip"));
  const before = things.map((thing) => thing.getBoundingClientRect());
  toast(words);
  const note = document.querySelector("#toasts > :last-child");
  const box = note.getBoundingClientRect();
  const faults = things.filter((thing, place) => {
    const { left, right, top, bottom } = thing.getBoundingClientRect();
    const x = [Math.max(left, box.left), Math.min(right, box.right)];
    const y = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    const meets = x[1] - x[0] > 1 && y[1] - y[0] > 1;
    const there = document.elementsFromPoint((x[0] + x[1]) / 2, (y[0] + y[1]) / 2);
    // What has scrolled behind the status bar was out of sight already.
    const bar = there.findIndex((each) => each.matches(".status"));
    const inSight = bar < 0 ? there : there.slice(0, bar);
    return top !== before[place].top || (meets && inSight.includes(thing));
  });
  note.remove();
  return faults.map((thing) => thing.outerHTML.slice(0, 80));
};
