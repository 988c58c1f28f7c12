// "On this device": says what this browser can do, and offers only what will work.
import { $ } from "../page.js";
import { canPush, isAllowed, isPushOn, keepPushInStep, turnOff, turnOn } from "./push.js";

// An iPad calls itself a Mac, but no Mac has a touch screen.
const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;

function state() {
  if (!isSecureContext) return "insecure";
  if (!window.Notification && isIos) return isInstalled ? "old-ios" : "not-installed";
  if (!window.Notification) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  if (!canPush()) return isAllowed() ? "open-only" : "ask-open-only";
  return isPushOn() ? "on" : "off";
}

function draw(panel, problem = "") {
  const now = state();
  for (const part of panel.querySelectorAll("[data-when]"))
    part.hidden = !part.dataset.when.split(" ").includes(now);
  Object.assign($("[role=alert]", panel), { textContent: problem, hidden: !problem });
}

async function allow() {
  // First, as Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) === "granted" && canPush()) return turnOn();
}

function offer(panel, button, work) {
  button.onclick = async () => {
    button.disabled = true;
    try {
      draw(panel, await work());
    } finally {
      button.disabled = false;
    }
    $("button:not([hidden])", panel)?.focus();
  };
}

export async function startPush() {
  const panel = $("#this-device");
  if (panel) {
    offer(panel, $("#allow-notifications"), allow);
    offer(panel, $("#stop-notifications"), turnOff);
    draw(panel);
    // They may be back from the browser's settings.
    document.addEventListener("visibilitychange", () => draw(panel));
  }
  await keepPushInStep({ checkNow: Boolean(panel) });
  if (panel) draw(panel);
}
