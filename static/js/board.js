// What is personal on the board of faces. It is read off the public board, so it costs no request.
import { catchUp, drawPanels, state } from "./live.js";
import { $, ask, emit, listen, main, on } from "./page.js";
import { gettext, pgettext, withNames } from "./words.js";

const FORECAST_PAUSE = 1000;
let forecastTimer;

const places = () => [...document.querySelectorAll("[data-board] .pick")];
const nameOn = (place) => $(".name", place).textContent.trim();
const hasMine = (place) => place.dataset.pile.split(" ").includes(String(state.seat));
const isNobody = (place) => Boolean($(".nobody", place));
const isDay = () => state.period === "day";

const about = (place, sentence) => withNames(sentence, { player: nameOn(place) });

function wordsFor(place, isHammer) {
  if (!isDay())
    return isNobody(place) ? pgettext("point at nobody", "Pass") : gettext("Point at %(player)s");
  if (isNobody(place))
    return isHammer ? gettext("End the day: nobody out") : gettext("Vote nobody out");
  if (!isHammer) return gettext("Vote for %(player)s");
  if ($("[data-cast][data-plain]")) return gettext("Deciding vote: %(player)s");
  // Translators: A button. To hammer is to cast the vote that puts a player out.
  return gettext("Hammer %(player)s");
}

function showButton({ isPushed } = {}) {
  const button = $("[data-cast]");
  if (!button) return;
  const place = places().find((each) => $(":checked", each));
  const isHammer = place?.dataset.needed === "1" && !hasMine(place);
  const words = place ? about(place, wordsFor(place, isHammer)) : [button.dataset.cast];
  $("span", button).replaceChildren(...words);
  if (isPushed && isHammer && !button.matches(".danger")) emit("control-sprang-up", button);
  button.classList.toggle("danger", isHammer);
}

function showOwnVote(place) {
  const line = $("[data-own-vote]");
  if (!line || !$("[name=unvote]")) return;
  if (place) line.replaceChildren(...about(place, gettext("Your vote: %(player)s.")));
  else line.textContent = gettext("Pick a face to vote.");
  $("[name=unvote]").disabled = !place;
  const isDone = place && !("friendDue" in line.dataset);
  $("[data-duty]").dataset.duty = isDone ? "" : "vote";
}

const forecastIsStale = () =>
  $("#forecast")?.open && $("#forecast").dataset.basis !== $(".leader [data-basis]")?.dataset.basis;

async function fetchForecast() {
  const answer = forecastIsStale() ? await ask(`${main.dataset.catchUp}?only=forecast`) : {};
  if (answer.panels) drawPanels(answer.panels);
  forecastTimer = setTimeout(() => {
    forecastTimer = null;
    followForecast();
  }, FORECAST_PAUSE);
}

function followForecast() {
  $("#forecast")?.setAttribute("aria-busy", Boolean(forecastIsStale()));
  if (forecastTimer || !forecastIsStale() || "offline" in main.dataset) return;
  forecastTimer = true;
  fetchForecast();
}

function show({ isPushed } = {}) {
  for (const place of places()) {
    const radio = $("input", place);
    place.classList.toggle("you", radio.value === String(state.seat));
    place.classList.toggle("mine", hasMine(place));
    if (radio.disabled) radio.checked = false;
  }
  const mine = places().find(hasMine);
  showOwnVote(mine);
  showButton({ isPushed });
  followForecast();
  // The point was made on another device, and this page still offers to make it.
  if (isPushed && mine && !isDay() && $(".ballot:not([aria-busy])")) catchUp();
}

export function startBoard() {
  show();
  listen("game-changed", show);
  on("change", "[data-board]", () => showButton());
  on("reset", ".ballot", () => setTimeout(showButton));
  document.addEventListener("toggle", followForecast, true);
}
