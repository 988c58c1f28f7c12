// Lists what doesn't fit: a page that scrolls as it shouldn't, and words that are cut off or leave their box.
() => {
  const SLACK = 1.5;
  const page = document.documentElement;
  const faults = new Set();
  const named = (box) => [box.localName, ...box.classList].join(".");

  function isDrawn(box, style) {
    const isFilled = style.backgroundColor !== "rgba(0, 0, 0, 0)";
    return isFilled || style.borderLeftWidth !== "0px" || box.matches("a, button, label, td, th");
  }

  /** The box that a line of words sticks out of, if there is one. */
  function boxLeftBy(line, owner) {
    let isInItsFlow = true; // a badge may hang over an edge
    for (let box = owner; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (["inline", "contents"].includes(style.display)) continue;
      const edge = box.getBoundingClientRect();
      const isBeside = line.left < edge.left - SLACK || line.right > edge.right + SLACK;
      const middle = line.top + line.height / 2;
      const isExcerpt = style.maxHeight !== "none";
      const isBeyond = !isExcerpt && (middle < edge.top || middle > edge.bottom);
      const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
      if (scrolls(style.overflowX)) return isBeside && box.matches(".pane") ? box : null;
      const holdsIt = style.overflowX !== "visible" || (isInItsFlow && isDrawn(box, style));
      if (holdsIt && (isBeside || (isBeyond && !scrolls(style.overflowY)))) return box;
      if (isExcerpt || scrolls(style.overflowY) || style.position === "fixed") return null;
      isInItsFlow &&= style.position !== "absolute";
    }
    return line.right > page.clientWidth + SLACK || line.left < -SLACK ? document.body : null;
  }

  function isForScreenReaders(owner) {
    for (let box = owner; box; box = box.parentElement)
      if (getComputedStyle(box).clipPath.startsWith("inset(50%")) return true;
    return Boolean(owner.closest(".unseen, .skip"));
  }

  const root = document.querySelector(".curtain, dialog[open]") ?? document.body;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const owner = text.parentElement;
    if (!/\p{L}/u.test(text.data)) continue;
    if (!owner.checkVisibility({ visibilityProperty: true }) || isForScreenReaders(owner)) continue;
    const range = new Range();
    range.selectNode(text);
    for (const line of range.getClientRects()) {
      const box = line.width > 0 && boxLeftBy(line, owner);
      if (box) faults.add(`${text.data.trim().slice(0, 30)} in ${named(owner)} leaves ${named(box)}`);
    }
  }
  if (page.scrollWidth > page.clientWidth) faults.add("the page scrolls sideways");
  const isPlayedOn = document.querySelector(".dock")?.checkVisibility();
  if (isPlayedOn && page.scrollHeight > page.clientHeight) faults.add("the play screen scrolls");
  return [...faults];
};
