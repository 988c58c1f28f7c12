// Notices: in the page, in the tab's title, and from the browser.
import { $, toast } from "./page.js";

const title = document.title;
let unseen = 0;

export function notify({ text, channels }) {
  const away = document.hidden || !document.hasFocus();
  if (channels.includes("page")) toast(text);
  if (away && channels.includes("title")) document.title = `(${++unseen}) ${text} · ${title}`;
  if (away && channels.includes("browser") && window.Notification?.permission === "granted") {
    try {
      new Notification(title, { body: text, tag: location.pathname + text }).onclick = () => focus();
    } catch {
      // Some phones allow them only from a service worker.
    }
  }
}

export function offerBrowserNotifications() {
  const seen = () => {
    if (document.hidden) return;
    unseen = 0;
    document.title = title;
  };
  addEventListener("focus", seen);
  document.addEventListener("visibilitychange", seen);

  const button = $("#allow-notifications");
  if (!button || window.Notification?.permission !== "default") return;
  button.hidden = false;
  button.onclick = async () => {
    button.hidden = (await Notification.requestPermission()) !== "default";
  };
}
