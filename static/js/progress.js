// Follows a fetch: keeps its banner current, and tells the page when articles have arrived.

import { getJson } from "./dom.js";

const banner = document.getElementById("banner");
let stored = null;

async function follow() {
  const progress = await getJson("/data/progress").catch(() => null);
  if (progress) {
    banner.innerHTML = progress.banner; // rendered and escaped by the server
    if (progress.stored && progress.stored !== stored) document.dispatchEvent(new Event("news-arrived"));
    stored = progress.stored;
  }
  if (banner.querySelector("[data-running]")) setTimeout(follow, progress ? 1000 : 5000);
  else if (location.pathname === "/status") location.reload();
}

if (banner.querySelector("[data-running]")) follow();
