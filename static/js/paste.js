// The paste page works as a plain form. This links its highlights to the map and makes the sliders live.

import { PasteMap } from "./paste-map.js";

const form = document.getElementById("paste");
const byId = (id) => document.getElementById(id);
const all = (selector) => [...form.querySelectorAll(selector)];
const beside = matchMedia("(min-width: 60rem)");
const places = new PasteMap(byId("map"), { onChoose: chooseSpot, onPoint: point });
let chosen = null; // the id of the explanation that is open
let opener = null;

function choose(id) {
  chosen = id;
  for (const why of all(".why")) why.classList.toggle("open", why.id === id);
  for (const link of all('a[href^="#why-"]')) link.setAttribute("aria-expanded", link.hash === `#${id}`);
  places.choose(byId(id)?.dataset.spot);
}

/** A pin that stands for several mentions steps through them. */
function chooseSpot(spot) {
  const mentions = all(".why").filter((why) => why.dataset.spot === spot);
  if (!mentions.length) return;
  choose(mentions[(mentions.findIndex((why) => why.id === chosen) + 1) % mentions.length].id);
  opener = byId("article").querySelector(`[href="#${chosen}"]`);
  if (beside.matches) opener?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function point(spot) {
  for (const link of all("a[data-spot]")) link.classList.toggle("pointed", Boolean(spot) && link.dataset.spot === spot);
  places.point(spot);
}

function close() {
  choose(null);
  opener?.focus({ preventScroll: true });
}

function showResult() {
  places.show(JSON.parse(byId("reasons")?.dataset.spots ?? "[]"));
  choose(chosen);
}

let busy = false;
let stale = false;

/** One request at a time, and always a last one for where the slider came to rest. */
async function refresh() {
  stale = true;
  if (busy) return;
  busy = true;
  byId("reading").setAttribute("aria-busy", true);
  while (stale) {
    stale = false;
    const problem = await replaceResult().catch(() => "The server can’t be reached. Check your connection.");
    Object.assign(byId("failure"), { hidden: !problem, textContent: problem ?? "" });
  }
  byId("reading").removeAttribute("aria-busy");
  busy = false;
}

/** Resolves to a message if the server refused. */
async function replaceResult() {
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("reading")) {
    return page.querySelector("#problem, .lede")?.textContent ?? `The server answered ${response.status}.`;
  }
  for (const { id } of all("details[id][open]")) page.getElementById(id)?.setAttribute("open", "");
  // Where a browser does not anchor scrolling, a card that came or went would pull the slider from the hand.
  const top = byId("tuning").getBoundingClientRect().top;
  for (const part of all("[data-live]")) part.replaceWith(page.getElementById(part.id));
  scrollBy(0, byId("tuning").getBoundingClientRect().top - top);
  byId("status").textContent = `${byId("found").textContent}. ${byId("named").textContent}.`;
  showResult();
}

form.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#why-"], .why-close');
  if (!link) return;
  event.preventDefault();
  if (link.matches(".why-close")) return close();
  opener = link;
  choose(link.hash.slice(1));
  byId(chosen).focus({ preventScroll: true });
  // On a phone the reasons cover the lower half of the screen.
  if (!beside.matches) scrollBy(0, Math.max(0, link.getBoundingClientRect().bottom + 16 - byId(chosen).getBoundingClientRect().top));
});
for (const type of ["pointerover", "focusin"]) {
  form.addEventListener(type, ({ target }) => {
    if (!target.closest("#map")) point(target.closest("a[data-spot]")?.dataset.spot);
  });
}
form.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && chosen) close();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("input", ({ target }) => {
  if (target.type === "range") target.nextElementSibling.textContent = target.value;
  if (target.closest("#tuning")) refresh();
});
form.addEventListener("change", ({ target }) => {
  if ((target.name === "file" && target.value) || (target.name === "profile" && byId("reasons"))) form.requestSubmit();
});

if (beside.matches) chosen = form.querySelector(".found a[data-spot], a.highlight")?.hash.slice(1) ?? null;
else byId("incidents")?.scrollIntoView();
showResult();
