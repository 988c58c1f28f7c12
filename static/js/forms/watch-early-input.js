// Not a module, so that it runs before anything can be typed. early-input.js takes over from it.
window.touchedEarly = new Set();
document.addEventListener("input", ({ target }) => window.touchedEarly?.add(target), true);
