// A private turn. Its secrets leave the page whenever the page may be seen by somebody else.
// Not a module, so that it is listening before any secret is drawn.
{
  let gate;
  // Held only here while covered, so that a glance at a notification doesn't cost a half-filled form.
  let secrets;
  let isCoverDue = document.hidden;
  // The question before an empty form takes the focus, which a browser may report once it has closed.
  let isAsking = false;
  const BLUR_IS_REPORTED_WITHIN = 300;

  const cover = () => {
    isCoverDue = !gate;
    if (isCoverDue) return; // the page is still being read
    secrets?.remove();
    gate.hidden = false;
  };

  const forget = () => {
    cover();
    secrets = null;
  };

  const uncover = (event) => {
    if (!secrets) return;
    event.preventDefault();
    gate.hidden = true;
    secrets.hidden = false;
    gate.after(secrets);
  };

  // On a slow network, the phone is passed on before the next page has come. The form stays in the
  // page, as taking it out would cancel its sending.
  const hideWhileSending = ({ target, submitter, defaultPrevented }) => {
    if (!secrets?.contains(target)) return;
    secrets.hidden = !defaultPrevented && submitter?.name !== "fill";
    setTimeout(() => {
      isAsking = false;
    }, BLUR_IS_REPORTED_WITHIN);
  };

  const start = () => {
    gate = document.querySelector("[data-gate]");
    secrets = document.querySelector("[data-secrets]");
    gate.querySelector("button").addEventListener("click", uncover);
    secrets?.addEventListener("submit", ({ target }) => {
      isAsking = !target.querySelector(":checked");
    });
    addEventListener("submit", hideWhileSending); // last, when the question has been answered
    if (isCoverDue) cover();
  };

  // A phone takes its app switcher's picture once the focus has gone, before the page is hidden.
  addEventListener("blur", () => isAsking || cover());
  document.addEventListener("visibilitychange", () => document.hidden && cover());
  addEventListener("pagehide", forget);
  // DOMContentLoaded would wait for the modules.
  document.addEventListener("readystatechange", start, { once: true });
}
