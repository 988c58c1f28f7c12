// The table's list of posts: adding to it, and following it without skipping what nobody has seen.
import { $, listen, main, speak } from "./page.js";
import { readUpTo } from "./read-marks.js";
import { gettext } from "./words.js";

const list = $("#posts");
let following = true;
let firstMissed = null; // the number of the first post that came while nobody was looking

const newestIsInView = () =>
  (list.lastElementChild?.offsetTop ?? 0) < list.scrollTop + list.clientHeight;

function isWatched() {
  const { top, bottom } = list.getBoundingClientRect();
  return !document.hidden && top < innerHeight && bottom > 0;
}

/** Puts a post at the top of the box, or as near to it as the posts below allow. */
function scrollTo(post) {
  if (!list.clientHeight) return; // another pane is open
  list.scrollTop = (post?.offsetTop ?? 0) - 4;
  following = newestIsInView();
  $("#to-newest").hidden = following;
}

function showNewest() {
  firstMissed = null;
  scrollTo(list.lastElementChild);
}

function showPosts(posts) {
  if (isWatched()) firstMissed = null;
  const newest = Number(list.lastElementChild?.dataset.number ?? 0);
  for (const { number, html } of posts) {
    const post = document.createRange().createContextualFragment(html).firstElementChild;
    const old = $(`#post-${number}`, list);
    if (old) {
      old.replaceWith(post);
    } else if (number > (list.lastElementChild?.dataset.number ?? 0)) {
      list.append(post);
      const [writer, words] = [".writer", ".words"].map((part) => $(part, post).textContent);
      speak(gettext("%(writer)s: %(words)s", { writer, words }));
    }
  }
  const firstNew = posts.find(({ number }) => number > newest);
  if (!firstNew) return;
  firstMissed ??= firstNew.number;
  if (following) scrollTo($(`#post-${firstMissed}`, list));
  else $("#to-newest").hidden = false;
  if (isWatched()) firstMissed = null;
}

function showFirstUnread() {
  const unread = main.dataset.user && $(`#post-${readUpTo() + 1}`, list);
  firstMissed = null;
  scrollTo(unread || list.lastElementChild);
}

export function startThread() {
  let height = list.clientHeight;
  showFirstUnread();
  $("#to-newest").onclick = showNewest;
  list.addEventListener("scroll", () => {
    following = newestIsInView();
    if (following) $("#to-newest").hidden = true;
  });
  // A phone's keyboard, or turning it, changes the size of the box.
  new ResizeObserver(() => {
    if (following && height && height !== list.clientHeight) showNewest();
    height = list.clientHeight;
  }).observe(list);
  listen("pane-opened", (pane) => pane === "talk" && showFirstUnread());
  listen("posts-arrived", showPosts);
}
