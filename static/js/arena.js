// Drawing the votes, the points and the claims in the arena. Votes and points come in frames, so
// they cost no request.

import { drawArrows } from "./arena-arrows.js";
import { fit } from "./fit.js";
import { $, element, listen } from "./page.js";
import { gettext, ngettext, pgettext, withNames } from "./words.js";

const NO_LYNCH = -1;
const MOST_WAGONS = 3;
const MOST_AWAITED = 6;
const LIFT = 0.06; // two faces can have four arrows: a kill and an investigation each way
let votesBefore = new Set();

const all = (selector) => [...document.querySelectorAll(`.arena ${selector}`)];
const seatOf = (number) => $(`.arena-seat[data-seat="${number}"]`);
const nameOf = (number) =>
  number === NO_LYNCH ? gettext("Nobody out") : $(".arena-name", seatOf(number)).textContent.trim();
const faceOf = (number) =>
  number === NO_LYNCH ? element("span", "", "face nobody") : $(".face", seatOf(number)).cloneNode();

function labelOf(number, tag, className) {
  const label = element(tag, nameOf(number), className);
  label.translate = number === NO_LYNCH;
  return label;
}

function stillNeeded(candidate, needed) {
  return candidate === NO_LYNCH
    ? ngettext("%(count)s more to end the day", "%(count)s more to end the day", needed)
    : ngettext("%(count)s more to vote out", "%(count)s more to vote out", needed);
}

function wagonOf({ candidate, voters, needed }, isFinal) {
  const wagon = element("li", "", needed !== null && needed <= 1 ? "is-close" : "");
  const pile = element("div", "", "arena-pile");
  for (const voter of voters) {
    const face = pile.appendChild(faceOf(voter));
    face.classList.toggle("is-new", !votesBefore.has(`${voter} ${candidate}`));
  }
  for (let slot = 0; slot < needed; slot++) pile.append(element("span", "", "face nobody"));
  const votes = ngettext("%(count)s vote", "%(count)s votes", voters.length);
  const note = isFinal || !needed ? votes : `${votes} · ${stillNeeded(candidate, needed)}`;
  const words = element("div", "");
  words.append(labelOf(candidate, "strong"), element("small", note), pile);
  wagon.append(faceOf(candidate), words);
  return wagon;
}

function drawWagons(wagons) {
  const list = $(".arena-wagons");
  if (!list) return;
  const isFinal = "final" in list.dataset;
  list.replaceChildren(...wagons.slice(0, MOST_WAGONS).map((wagon) => wagonOf(wagon, isFinal)));
  const rest = wagons.slice(MOST_WAGONS).map((w) => `${nameOf(w.candidate)} (${w.voters.length})`);
  if (rest.length) {
    // Translators: The other players who have votes, each with their number.
    const also = withNames(gettext("Also: %(players)s"), { players: rest });
    const note = list.appendChild(element("li", "", "arena-note"));
    note.appendChild(element("span", "")).append(...also);
  }
  if (wagons.length) return;
  const noVotes = isFinal ? gettext("No votes") : gettext("No votes yet");
  list.append(
    element("li", $("[data-pointed]") ? gettext("Last night's arrows") : noVotes, "is-empty"),
  );
}

/** Under each name, where the arrows and the piles can't be seen or told apart. */
function drawChoices(choices, awaited) {
  const chosen = new Map(choices);
  for (const seat of all(".arena-seat:not(.is-out)")) {
    const number = Number(seat.dataset.seat);
    const target = chosen.get(number);
    const line = $("[data-choice]", seat);
    line.replaceChildren();
    if (target === null) line.append(pgettext("pointed at nobody", "passed"));
    else if (target === NO_LYNCH) line.append(gettext("→ nobody out"));
    else if (target !== undefined)
      line.append("→ ", faceOf(target), labelOf(target, "span", "unseen"));
    $("[data-done]", seat).hidden = !awaited || awaited.includes(number) || chosen.has(number);
  }
}

function drawProgress({ done, of, awaited }) {
  const progress = $(".arena [data-progress]");
  // Translators: How many of the players have acted: "3 of 8".
  if (progress) progress.textContent = gettext("%(done)s of %(all)s", { done, all: of });
  const pips = Array.from({ length: of }, (_, n) => element("span", "", n < done ? "is-lit" : ""));
  $(".arena-pips")?.replaceChildren(...pips);
  const line = $(".arena [data-awaited]");
  if (!line) return;
  const isFew = awaited?.length && awaited.length <= MOST_AWAITED && done > 0;
  if (!isFew) return line.replaceChildren();
  const sentence = line.dataset.awaited.replace("{players}", "%(players)s");
  line.replaceChildren(...withNames(sentence, { players: awaited.map(nameOf) }));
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
  for (const box of all(":is(.arena-middle, .arena-guests, .slides)")) fit(box);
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
