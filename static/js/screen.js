// A screen that nobody touches: it turns its own pages, stays awake, and follows the rematch.

import { startArena } from "./arena.js";
import { stayAwake } from "./awake.js";
import { $, listen, on } from "./page.js";

const PAGE_STAYS = 9000;
const ENDING_STAYS = 12000;
let leaving;

function turnPage() {
  const news = $("[data-turns-pages]");
  if (!news || news.matches(":hover, :focus") || $(".curtain")) return;
  const isAtEnd = news.scrollTop + news.clientHeight >= news.scrollHeight - 1;
  news.scrollTo({ top: isAtEnd ? 0 : news.scrollTop + news.clientHeight * 0.75 });
}

function followRematch() {
  if (leaving || !$("[data-rematch]")) return;
  leaving = setTimeout(() => {
    leaving = null;
    if ($(".curtain")) followRematch();
    else $("[data-rematch]")?.click();
  }, ENDING_STAYS);
}

startArena();
setInterval(turnPage, PAGE_STAYS);
followRematch();
listen("game-changed", followRematch);
stayAwake();
$("[data-full-screen]").hidden = !document.fullscreenEnabled;
on("click", "[data-full-screen]", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);
