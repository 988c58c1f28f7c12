// Times in the reader's zone, and countdowns by the server's clock.

let ahead = 0;
const today = new Intl.DateTimeFormat([], { hour: "numeric", minute: "2-digit" });
const otherDay = new Intl.DateTimeFormat([], {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});
const withWeekday = new Intl.DateTimeFormat([], {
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
  if (seconds <= 0) return "Time is up";
  const days = Math.floor(seconds / 86400);
  const hours = Math.floor((seconds / 3600) % 24);
  const minutes = Math.floor((seconds / 60) % 60);
  if (days) return `${days} d ${hours} h left`;
  if (hours) return `${hours} h ${minutes} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
}

function tick() {
  const isHeld = document.querySelector("[data-held]");
  for (const timer of document.querySelectorAll("[data-countdown]")) {
    const seconds = Math.ceil((Date.parse(timer.dataset.countdown) - serverNow()) / 1000);
    const text = isHeld ? "On hold" : left(seconds);
    if (timer.textContent !== text) timer.textContent = text;
  }
}

export function showTimes() {
  for (const time of document.querySelectorAll("time:not([title])")) {
    const moment = new Date(time.dateTime);
    time.title = moment.toLocaleString();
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
