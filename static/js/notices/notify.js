// Notices: in the page, in the tab's title, and from the browser.
import { $, naming, toast } from "../page.js";
import { callOff, isAllowed, isPushOn, worker } from "./push.js";

const MARK_INTERVAL = 300000;
const title = document.title;
let unseen = 0;

function linked(text, path) {
  const leadsElsewhere = path !== location.pathname;
  return leadsElsewhere ? Object.assign(naming("a", text), { href: path }) : text;
}

/** A live page redraws the mark as its own game moves. This finds what the other games sent. */
async function refreshUnreadMark() {
  const mark = $('[data-panel="unread"]');
  if (!mark || document.hidden) return;
  try {
    const response = await fetch(mark.dataset.url);
    if (response.ok && !mark.contains(document.activeElement))
      mark.innerHTML = await response.text();
  } catch {
    // The next look will do.
  }
}

/** By way of the worker, as `new Notification()` throws on Android. */
async function showFromBrowser(text, path) {
  const options = { body: text, tag: path + text, data: { path } };
  try {
    await (await worker)?.showNotification(title, options);
  } catch {
    // The permission has just been taken back. The notice is still in the list.
  }
}

export function notify({ text, path, channels, pushes, is_on_screen: isOnScreen }) {
  const away = document.hidden || !document.hasFocus();
  const repeatsThePage = isOnScreen && $(".dock");
  if (channels.includes("page") && !repeatsThePage) toast(linked(text, path));
  if (channels.includes("page") && !away) callOff(pushes);
  if (away && channels.includes("title")) document.title = `(${++unseen}) ${text} · ${title}`;
  if (away && channels.includes("browser") && isAllowed() && !isPushOn())
    showFromBrowser(text, path);
}

export function startNotices() {
  const seen = () => {
    if (document.hidden) return;
    unseen = 0;
    document.title = title;
  };
  addEventListener("focus", seen);
  document.addEventListener("visibilitychange", seen);
  document.addEventListener("visibilitychange", refreshUnreadMark);
  setInterval(refreshUnreadMark, MARK_INTERVAL);
}
