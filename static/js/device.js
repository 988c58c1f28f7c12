// The one device, as it lies on the table.

import { startArena } from "./arena.js";
import { stayAwake } from "./awake.js";

startArena();
stayAwake();
// The form opens below the arena, out of sight on a phone.
document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }),
  true,
);
