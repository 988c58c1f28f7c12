// A screen that nobody touches: it turns its own pages, stays awake, and follows to the next game.

import { startArena } from "./arena.js";
import { stayAwake } from "./awake.js";
import { $, ask, listen, on } from "./page.js";

const PAGE_STAYS = 9000;
const ENDING_STAYS = 12000;
const REPORTS_EVERY = 5000; // see games/reads/screens.py
let leaving;

function turnPage() {
  const news = $("[data-turns-pages]");
  if (!news || news.matches(":hover, :focus") || $(".curtain")) return;
  const isAtEnd = news.scrollTop + news.clientHeight >= news.scrollHeight - 1;
  news.scrollTo({ top: isAtEnd ? 0 : news.scrollTop + news.clientHeight * 0.75 });
}

function followTheTable() {
  if (leaving || !$("[data-next-game]")) return;
  leaving = setTimeout(() => {
    leaving = null;
    if ($(".curtain")) followTheTable();
    else $("[data-next-game]")?.click();
  }, ENDING_STAYS);
}

/** While a screen is in sight, a party's phones leave the lesson to it. */
function reportShowing() {
  const form = $("[data-showing]");
  if (form && !document.hidden) ask(form.action, new URLSearchParams(new FormData(form)));
}

startArena();
reportShowing();
setInterval(reportShowing, REPORTS_EVERY);
setInterval(turnPage, PAGE_STAYS);
followTheTable();
listen("game-changed", followTheTable);
stayAwake();
$("[data-full-screen]").hidden = !document.fullscreenEnabled;
on("click", "[data-full-screen]", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
