// The form for the next game's time starts in the organiser's own zone.
import { $ } from "./page.js";

const field = $("[data-from-browser]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (field && [...field.options].some((option) => option.value === zone)) field.value = zone;
