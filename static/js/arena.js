// Drawing the votes, the points and the claims in the arena. Votes and points come in frames, so
// they cost no request.

import { drawArrows } from "./arena-arrows.js";
import { fit } from "./fit.js";
import { $, element, listen } from "./page.js";

const NO_LYNCH = -1;
const MOST_WAGONS = 3;
const MOST_AWAITED = 6;
const LIFT = 0.06; // two faces can have four arrows: a kill and an investigation each way
const names = new Intl.ListFormat("en-GB");
let votesBefore = new Set();

const all = (selector) => [...document.querySelectorAll(`.arena ${selector}`)];
const seatOf = (number) => $(`.arena-seat[data-seat="${number}"]`);
const nameOf = (number) =>
  number === NO_LYNCH ? "Nobody out" : $(".arena-name", seatOf(number)).textContent.trim();
const faceOf = (number) =>
  number === NO_LYNCH ? element("span", "", "face nobody") : $(".face", seatOf(number)).cloneNode();

function wagonOf({ candidate, voters, needed }, isFinal) {
  const wagon = element("li", "", needed !== null && needed <= 1 ? "is-close" : "");
  const pile = element("div", "", "arena-pile");
  for (const voter of voters) {
    const face = pile.appendChild(faceOf(voter));
    face.classList.toggle("is-new", !votesBefore.has(`${voter} ${candidate}`));
  }
  for (let slot = 0; slot < needed; slot++) pile.append(element("span", "", "face nobody"));
  const aim = candidate === NO_LYNCH ? "end the day" : "vote out";
  const votes = `${voters.length} vote${voters.length === 1 ? "" : "s"}`;
  const note = isFinal || !needed ? votes : `${votes} · ${needed} more to ${aim}`;
  const words = element("div", "");
  words.append(element("strong", nameOf(candidate)), element("small", note), pile);
  wagon.append(faceOf(candidate), words);
  return wagon;
}

function drawWagons(wagons) {
  const list = $(".arena-wagons");
  if (!list) return;
  const isFinal = "final" in list.dataset;
  list.replaceChildren(...wagons.slice(0, MOST_WAGONS).map((wagon) => wagonOf(wagon, isFinal)));
  const rest = wagons.slice(MOST_WAGONS).map((w) => `${nameOf(w.candidate)} (${w.voters.length})`);
  if (rest.length) list.append(element("li", `Also: ${rest.join(", ")}`, "arena-note"));
  if (wagons.length) return;
  const noVotes = isFinal ? "No votes" : "No votes yet";
  list.append(element("li", $("[data-pointed]") ? "Last night's arrows" : noVotes, "is-empty"));
}

/** Under each name, where the arrows and the piles can't be seen or told apart. */
function drawChoices(choices, awaited) {
  const chosen = new Map(choices);
  for (const seat of all(".arena-seat:not(.is-out)")) {
    const number = Number(seat.dataset.seat);
    const target = chosen.get(number);
    const line = $("[data-choice]", seat);
    line.replaceChildren();
    if (target === null) line.append("passed");
    else if (target === NO_LYNCH) line.append("→ nobody out");
    else if (target !== undefined)
      line.append("→ ", faceOf(target), element("span", nameOf(target), "unseen"));
    $("[data-done]", seat).hidden = !awaited || awaited.includes(number) || chosen.has(number);
  }
}

function drawProgress({ done, of, awaited }) {
  const progress = $(".arena [data-progress]");
  if (progress) progress.textContent = `${done} of ${of}`;
  const pips = Array.from({ length: of }, (_, n) => element("span", "", n < done ? "is-lit" : ""));
  $(".arena-pips")?.replaceChildren(...pips);
  const line = $(".arena [data-awaited]");
  if (!line) return;
  const isFew = awaited?.length && awaited.length <= MOST_AWAITED && done > 0;
  line.textContent = isFew
    ? line.dataset.awaited.split("{players}").join(names.format(awaited.map(nameOf)))
    : "";
}

const between = (from, to) => ({
  source: $(".face", seatOf(from)),
  target: $(".face", seatOf(to)),
});

/** Last night's arrows stay on the table until the first vote. */
function pointedArrows({ points, wagons }) {
  const lastNight = all("[data-pointed]").map((line) => line.dataset.pointed.split(" "));
  const shown = wagons.length ? [] : [...points, ...lastNight].filter(([, to]) => to !== null);
  return shown.map(([from, to]) => between(from, to));
}

/** The newest claim is listed first, and drawn over the others. */
function claimedArrows() {
  const claimed = all("[data-claimed]").map((line) => line.dataset.claimed.split(" "));
  return [...claimed].reverse().map(([from, to, kind]) => ({
    ...between(from, to),
    classes: `is-claimed is-${kind}${from === claimed[0][0] ? " is-newest" : ""}`,
    lift: LIFT * ((kind === "kill" ? 0 : 2) + (Number(from) < Number(to) ? 0 : 1)),
  }));
}

function fitArena() {
  fit(...all(".arena-side"));
  for (const box of all(":is(.arena-middle, .arena-guests)")) fit(box);
}

function draw() {
  const arena = $(".arena");
  const tally = arena && JSON.parse(arena.dataset.tally);
  if (!tally) return fitArena();
  // Fetching the panel wipes this mark together with all that was drawn.
  if (arena.dataset.drawn === arena.dataset.tally) return;
  arena.dataset.drawn = arena.dataset.tally;
  const votes = tally.wagons.flatMap((w) => w.voters.map((voter) => [voter, w.candidate]));
  drawWagons(tally.wagons);
  drawChoices([...votes, ...tally.points], tally.awaited);
  drawProgress(tally);
  fitArena();
  drawArrows($(".arena-arrows"), [...pointedArrows(tally), ...claimedArrows()]);
  votesBefore = new Set(votes.map((vote) => vote.join(" ")));
}

function drawAgain() {
  delete $(".arena")?.dataset.drawn;
  draw();
}

export function startArena() {
  draw();
  listen("game-changed", draw);
  listen("frame", ({ tally }) => {
    if (!tally || !$(".arena")) return;
    $(".arena").dataset.tally = JSON.stringify(tally);
    draw();
  });
  addEventListener("resize", drawAgain);
  document.fonts.ready.then(drawAgain);
}
