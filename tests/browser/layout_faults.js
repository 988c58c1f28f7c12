// Lists the words and the faces inside `root` that are cut off, or lie on one another.
(root) => {
  const SLACK = 1.5;

  function* pieces() {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const text = texts.currentNode;
      if (!text.data.trim() || text.parentElement.closest(".unseen")) continue;
      const range = new Range();
      range.selectNode(text);
      for (const { x, y, width, height } of range.getClientRects()) {
        // A line's box is taller than its letters.
        const box = new DOMRect(x, y + height / 4, width, height / 2);
        yield { name: text.data.trim(), owner: text.parentElement, box };
      }
    }
    for (const picture of root.querySelectorAll(".face, .arena-door img, .arena-pips > *"))
      yield { name: picture.className, owner: picture, box: picture.getBoundingClientRect() };
  }

  function isCut({ owner, box }) {
    const turnsPages = owner.closest("[data-turns-pages]");
    for (let frame = owner; frame; frame = frame.parentElement) {
      const isFrame = getComputedStyle(frame).overflow !== "visible" || frame.matches("td, th");
      if (!isFrame && frame !== root) continue;
      const edge = frame.getBoundingClientRect();
      if (box.left < edge.left - SLACK || box.right > edge.right + SLACK) return true;
      if (box.top < edge.top - SLACK) return true;
      if (box.bottom > Math.min(edge.bottom, innerHeight) + SLACK && !turnsPages) return true;
    }
    return false;
  }

  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

  const isShown = ({ owner, box }) =>
    box.width > 0 && getComputedStyle(owner).visibility === "visible";
  const shown = [...pieces()].filter(isShown);
  const faults = shown.filter(isCut).map(({ name }) => `${name} is cut off`);
  for (const [place, one] of shown.entries()) {
    for (const other of shown.slice(place + 1))
      if (meet(one.box, other.box)) faults.push(`${one.name} lies on ${other.name}`);
  }
  return faults;
};
