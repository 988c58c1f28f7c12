// On a phone the game page shows one of Table, Talk and You, and marks what waits in the others.
import { $, emit, listen, main, on } from "./page.js";
import { readUpTo } from "./read-marks.js";
import { pgettext } from "./words.js";

const PANES = ["table", "talk", "you"];
const PANE_LINKS = '.dock a[href^="#"]';
const MOST_COUNTED = 99;
let seenPost;
let seenOfYou;

const isShown = (pane) => $(`#${pane}`).offsetParent !== null;
const newestPost = () => Number($("#posts").lastElementChild?.dataset.number ?? 0);
const toldToYou = () =>
  [$('[data-panel="card"]'), $("#messages")]
    .map((part) => part?.textContent)
    .join()
    .replace(/\s/g, "");

function showMarks() {
  if (isShown("talk")) seenPost = newestPost();
  if (isShown("you")) seenOfYou = toldToYou();
  const unread = Math.min(newestPost() - seenPost, MOST_COUNTED);
  const isNeeded = Boolean($("[data-duty]").dataset.duty) && !isShown("table");
  $("#table-mark").textContent = isNeeded ? pgettext("badge on a tab", "to do") : "";
  $("#talk-mark").textContent = unread > 0 ? unread : "";
  $("#you-mark").textContent = seenOfYou === toldToYou() ? "" : pgettext("badge on a tab", "new");
}

/** The header, which has the count of unread notices, is out of sight. */
function mirrorUnread(header) {
  const mirror = () => {
    const count = $(".unread", header)?.cloneNode(true);
    for (const words of count?.querySelectorAll(".unseen") ?? []) words.remove();
    $("#notices-mark").textContent = count?.textContent.trim() ?? "";
  };
  mirror();
  new MutationObserver(mirror).observe(header, {
    subtree: true,
    childList: true,
    characterData: true,
  });
}

function open(pane) {
  main.dataset.view = pane;
  for (const link of document.querySelectorAll(PANE_LINKS))
    link.setAttribute("aria-current", link.hash === `#${pane}`);
  showMarks();
  emit("pane-opened", pane);
}

/** An address may name a pane, or anything in one, such as the composer. */
function openWhatIsNamed() {
  const pane = document.getElementById(location.hash.slice(1))?.closest(".pane")?.id;
  if (PANES.includes(pane)) open(pane);
}

export function startPanes() {
  seenPost = readUpTo();
  seenOfYou = toldToYou();
  openWhatIsNamed();
  showMarks();
  if ($("#notices-mark")) mirrorUnread($('[data-panel="unread"]'));
  on("click", PANE_LINKS, (link, event) => {
    event.preventDefault();
    history.replaceState(null, "", link.hash); // for a reload. Back still leaves the game.
    open(link.hash.slice(1));
  });
  addEventListener("hashchange", openWhatIsNamed);
  listen("game-changed", showMarks);
  listen("period-changed", () => {
    history.replaceState(null, "", location.pathname + location.search);
    open("table");
    $("#table").scrollTop = 0;
  });
}
