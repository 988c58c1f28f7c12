// An ending's turning point comes from the replay. This has it built, and then redraws the page.
import { catchUp } from "./live.js";
import { $, ask, listen, main } from "./page.js";

const TRIES = 8;
const FIRST_PAUSE = 1000;
let hasAsked = false;

async function fetchStory() {
  if (hasAsked || !$("[data-awaits-story]")) return;
  hasAsked = true;
  const url = new URL(main.dataset.catchUp, location);
  url.searchParams.set("only", "story");
  for (let tried = 0; tried < TRIES; tried++) {
    if ((await ask(url)).ready) return catchUp();
    await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE * 2 ** tried));
  }
}

export function startStory() {
  fetchStory();
  listen("game-changed", fetchStory);
}
