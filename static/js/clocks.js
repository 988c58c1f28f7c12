// Times in the reader's zone, and countdowns by the server's clock.
import { gettext, locale } from "./words.js";

let ahead = 0;
const today = new Intl.DateTimeFormat(locale, { hour: "numeric", minute: "2-digit" });
const otherDay = new Intl.DateTimeFormat(locale, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});
const withWeekday = new Intl.DateTimeFormat(locale, {
  weekday: "long",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export function setServerTime(iso) {
  ahead = Date.parse(iso) - Date.now();
}

export const serverNow = () => Date.now() + ahead;

function left(seconds) {
  if (seconds <= 0) return gettext("Time is up");
  const days = Math.floor(seconds / 86400);
  const hours = Math.floor((seconds / 3600) % 24);
  const minutes = Math.floor((seconds / 60) % 60);
  // Translators: A countdown, in little room. Use short units, which need no plural.
  if (days) return gettext("%(days)s d %(hours)s h left", { days, hours });
  if (hours) return gettext("%(hours)s h %(minutes)s min left", { hours, minutes });
  const time = [minutes, String(seconds % 60).padStart(2, "0")].join(":");
  // Translators: Minutes and seconds, such as 2:05.
  return gettext("%(time)s left", { time });
}

function tick() {
  const isHeld = document.querySelector("[data-held]");
  for (const timer of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.ceil((Date.parse(timer.dataset.countdown) - serverNow()) / 1000);
    const text = isHeld ? gettext("On hold") : left(seconds);
    if (timer.textContent !== text) timer.textContent = text;
  }
}

export function showTimes() {
  for (const time of document.querySelectorAll("time:not([title])")) {
    const moment = new Date(time.dateTime);
    time.title = moment.toLocaleString(locale);
    const brief = moment.toDateString() === new Date().toDateString() ? today : otherDay;
    time.textContent = ("withWeekday" in time.dataset ? withWeekday : brief).format(moment);
  }
  tick();
}

/** Filled in as the form is sent, since a redraw would empty it again. */
function tellZone({ target: form }) {
  const field = form.querySelector("[data-own-zone]");
  if (field) field.value = today.resolvedOptions().timeZone;
}

export function startClocks() {
  document.addEventListener("submit", tellZone, true);
  showTimes();
  setInterval(tick, 250);
}
