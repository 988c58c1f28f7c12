// Noting how far someone has read. What they scroll past counts. What the page jumps over doesn't.
import { kept } from "./forms/kept.js";
import { POST_MARK, saveSoon } from "./marks.js";
import { $, listen } from "./page.js";

const list = $("#posts");
const numberOf = (post) => Number(post.dataset.number);

/** The server may not have heard yet from the page before this one. */
export const readUpTo = () => Math.max(Number(list.dataset.read), kept.get(POST_MARK)?.post ?? 0);

function postsInView() {
  const box = list.getBoundingClientRect();
  const top = Math.max(box.top, 0);
  const bottom = Math.min(box.bottom, innerHeight);
  if (document.hidden || top >= bottom) return [];
  return [...list.querySelectorAll("[data-number]")].filter((post) => {
    const edges = post.getBoundingClientRect();
    return edges.bottom > top && edges.top < bottom;
  });
}

function setMark(post) {
  list.dataset.read = post;
  for (const link of document.querySelectorAll("[data-first-unread]"))
    link.search = `?read=${post}`;
}

export function startReadMarks() {
  setMark(readUpTo());
  // With unread posts above where the page opens, "first unread" keeps pointing at those until they are seen.
  const opensAt =
    /^#post-(\d+)$/.exec(location.hash)?.[1] ?? list.firstElementChild?.dataset.number ?? 1;
  let isReadingOn = Number(opensAt) <= readUpTo() + 1;

  function look() {
    const seen = postsInView().map(numberOf);
    isReadingOn ||= seen.includes(readUpTo() + 1) && document.readyState === "complete";
    if (!isReadingOn || !(seen.at(-1) > readUpTo())) return;
    setMark(seen.at(-1));
    kept.update(POST_MARK, { post: seen.at(-1) });
    saveSoon();
  }

  look();
  addEventListener("scroll", look, { capture: true, passive: true });
  for (const type of ["load", "resize"]) addEventListener(type, look);
  for (const type of ["game-changed", "pane-opened"]) listen(type, look);
  document.addEventListener("visibilitychange", look);
}
