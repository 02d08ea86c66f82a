// The editors' pages are plain links and forms. This keeps your place while they load, and adds the keys.

import { el, getJson } from "./dom.js";

const SWITCH = "yaadmap-shortcuts";
const TOAST_MS = 6000;
const FIELD = "input:not([type=hidden]), select";
const main = document.getElementById("content");
const announcer = el("p", { class: "visually-hidden", role: "status" });
const suggestions = el("datalist", { id: "places" });
document.body.append(announcer, suggestions);

let shownPath = location.pathname;
let busy = false;
let shortcuts = true;
const waitingKeys = [];
try {
  shortcuts = localStorage.getItem(SWITCH) !== "off";
} catch {
  // a browser that blocks storage keeps the default
}

function prepare() {
  document.body.classList.toggle("no-shortcuts", !shortcuts);
  for (const box of main.querySelectorAll("#shortcuts")) box.checked = shortcuts;
  for (const input of main.querySelectorAll("[data-places]")) input.setAttribute("list", suggestions.id);
}

/** Loads a page in place of this one. `form` gets back what was typed if the server refuses it. */
async function load(url, form, submitter) {
  if (busy) return;
  busy = true;
  main.setAttribute("aria-busy", "true");
  const body = form && new URLSearchParams(new FormData(form, submitter));
  try {
    const response = await fetch(url, form ? { method: "POST", body } : {});
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) throw new Error(page.querySelector(".lede")?.textContent ?? `The server answered ${response.status}.`);
    show(page, new URL(response.url), form?.getAttribute("id"), body);
  } catch (error) {
    waitingKeys.length = 0;
    const message = error instanceof TypeError ? "The server can’t be reached. Check your connection." : error.message;
    for (const old of main.querySelectorAll(":scope > .toast")) old.remove();
    main.prepend(el("p", { class: "notice error toast", role: "alert" }, message));
  } finally {
    busy = false;
    main.removeAttribute("aria-busy");
  }
  while (waitingKeys.length && !busy) press(waitingKeys.shift());
}

function show(page, url, formId, sent) {
  const moved = url.pathname !== location.pathname;
  const focused = document.activeElement.id;
  const reasonsOpen = document.getElementById("why")?.open;
  const next = page.getElementById("content");
  main.className = next.className;
  main.replaceChildren(...next.childNodes);
  document.title = page.title;
  history[moved ? "pushState" : "replaceState"](null, "", url);
  shownPath = url.pathname;
  prepare();
  if (reasonsOpen) document.getElementById("why")?.setAttribute("open", "");

  const notice = main.querySelector(":scope > [role=status]");
  notice?.classList.add("toast");
  if (notice?.matches(".success")) setTimeout(() => notice.remove(), TOAST_MS);
  announcer.textContent = notice?.textContent ?? "";
  const refused = notice?.matches(".error") && document.getElementById(formId);
  if (refused) {
    waitingKeys.length = 0;
    for (const field of refused.querySelectorAll(FIELD)) {
      if (field.type !== "checkbox" && sent.has(field.name)) field.value = sent.get(field.name);
      if (field.value) field.closest("details")?.setAttribute("open", "");
    }
    return refused.querySelector(FIELD)?.focus();
  }
  if (moved) scrollTo(0, 0);
  const same = moved ? null : document.getElementById(focused);
  (same?.matches("a, button") ? same : document.getElementById("name-heading"))?.focus({ preventScroll: true });
  if (sent || moved) return;
  const beside = getComputedStyle(main.querySelector(".desk-side") ?? main).position === "sticky";
  main.querySelector(beside ? ".highlight[aria-current]" : "#name")?.scrollIntoView({ block: "nearest" });
}

function press(key) {
  const control = main.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  const steps = [...main.querySelectorAll("[data-step]")];
  const step = { j: 1, k: -1 }[key];
  if (control?.matches("summary")) {
    control.parentElement.open = true;
    const field = control.parentElement.querySelector(FIELD);
    field.focus();
    field.select?.();
  } else if (control) control.click();
  else if (step && steps.length) steps[Math.max(steps.indexOf(document.activeElement) + step, 0)]?.focus();
  else if (key === "i") main.querySelector("[id^=facts-] select")?.focus();
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.matches("input:not([type=checkbox]), select, textarea")) {
    if (key === "Escape") target.blur();
    // Enter in a closed list saves, as it does in any other field.
    if (key === "Enter" && target.matches("[data-in-place] select")) {
      event.preventDefault();
      target.form.querySelector("button").click();
    }
    return;
  }
  if (!shortcuts || key.length !== 1 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat && (busy || !"jk".includes(key))) return; // a held key must not rule on what it has not shown
  if (busy) "jkyx".includes(key) && waitingKeys.push(key);
  else if (press(key)) event.preventDefault();
});

main.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  load(link.href);
});

main.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  load(form.action, form, event.submitter);
});

main.addEventListener("change", ({ target }) => {
  if (target.id !== "shortcuts") return;
  shortcuts = target.checked;
  prepare();
  localStorage.setItem(SWITCH, shortcuts ? "on" : "off");
});

main.addEventListener("input", async ({ target }) => {
  const name = target.value?.trim();
  if (!target.matches("[data-places]") || name.length < 2) return;
  const places = await getJson(`/data/places?${new URLSearchParams({ name })}`).catch(() => []);
  if (target.value.trim() !== name) return;
  const full = ({ name, where }) => (where === "Parish" ? name : `${name}, ${where.split(", ").at(-1)}`);
  suggestions.replaceChildren(...places.map((place) => el("option", { value: full(place) })));
});

document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  const words = selection.toString().trim();
  if (!words || words.length > 80 || !document.getElementById("passage")?.contains(selection.anchorNode)) return;
  document.getElementById("words").value = words;
  document.getElementById("missed").open = true;
});

addEventListener("popstate", () => location.pathname !== shownPath && location.reload());
prepare();
