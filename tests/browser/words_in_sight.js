// Lists the runs of text that are on the screen now, with no scrolling and nothing on top of them.
// Case and punctuation are dropped.
() => {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const root = document.querySelector(".curtain") ?? document.body;
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const owner = text.parentElement.closest(":not(bdi)"); // a name's mark has no box
    if (!root.contains(text) || owner.closest(".unseen, .skip, [role=timer]")) continue;
    if (!owner.checkVisibility({ visibilityProperty: true })) continue;
    if (getComputedStyle(owner).clipPath !== "none") continue;
    const range = new Range();
    range.selectNode(text);
    const { x, y, width, height } = range.getClientRects()[0] ?? {};
    const onTop = width && document.elementFromPoint(x + width / 2, y + height / 2);
    const isSeen = onTop && (owner.contains(onTop) || owner.closest("label, button, #toasts"));
    if (isSeen && width > 1) found.push((text.data.toLowerCase().match(/\w(\S*\w)?/g) ?? []).join(" "));
  }
  return found;
};
