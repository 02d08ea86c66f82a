// The map on a page about something else. What it shows is in the page; a click leads on to that place.

import { Overlay } from "./overlay.js";

const element = document.getElementById("map");
const drawing = JSON.parse(document.getElementById("drawing").textContent);
const open = (path) => path !== location.pathname && location.assign(path + (element.dataset.query ?? ""));
const overlay = new Overlay(
  element,
  { pin: ({ id }) => open(`/place/${id}`), parishes: ({ id }) => open(`/parish/${id}`) },
  // The page must still scroll under a wheel or a thumb.
  { scrollWheelZoom: false, dragging: !L.Browser.mobile },
);

await overlay.fit(drawing.frame);
await overlay.draw(drawing);
