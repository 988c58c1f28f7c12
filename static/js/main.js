import { startClocks } from "./clocks.js";
import { startComposer } from "./composer.js";
import { startCreateForm } from "./create.js";
import { startForms } from "./forms.js";
import { startLive } from "./live.js";
import { offerBrowserNotifications } from "./notices.js";
import { $, copy, on, store } from "./page.js";
import { startThread } from "./thread.js";

on("click", "[data-theme-switch]", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  store.set("theme", root.dataset.theme);
});
on("click", "[data-copy]", (button) => copy(button.dataset.copy));
on("click", "[data-close]", (button) => button.closest("dialog").close());

startClocks();
startForms();
offerBrowserNotifications();
if ($("#create")) startCreateForm();
if ($("#composer")) startComposer();
if ($("#posts")) startThread();
if ($("#live")) startLive();
