// The map of Jamaica that every page starts from: sea, land, borders and names, with streets on request.

import { el, getJson, icon } from "./dom.js";
import { Labels } from "./labels.js";

export const JAMAICA = L.latLngBounds([17.7, -78.38], [18.53, -76.18]);
const COMMUNITIES_FROM = 10.5;
const STREETS = "yaadmap-streets";

/**
 * Draws the island in `element`. `ready` resolves to the parish layer, whose features have `id` and `name`
 * properties; `communities()` loads the communities' GeoJSON. `options` go to Leaflet.
 */
export function createMap(element, options = {}) {
  const map = L.map(element, {
    zoomSnap: 0.25,
    minZoom: 7,
    maxZoom: 16,
    maxBounds: JAMAICA.pad(2.5),
    zoomControl: false,
    fadeAnimation: false,
    ...options,
  });
  map.fitBounds(JAMAICA, { padding: [8, 8] });
  map.attributionControl.setPrefix(false).addAttribution('<a href="/about#credits">Map data: geoBoundaries and others</a>');
  L.control.zoom({ position: "topright" }).addTo(map);
  addStreets(map);
  for (const [pane, zIndex] of Object.entries({ land: 300, shading: 310, communities: 320, borders: 340 })) {
    map.createPane(pane).style.zIndex = zIndex;
  }
  new ResizeObserver(() => map.invalidateSize()).observe(element);

  const labels = new Labels(map);
  const ready = getJson("/data/outlines/parishes").then((outlines) => {
    L.polyline(ringsOf(outlines), { pane: "land", className: "shallows", interactive: false, smoothFactor: 2 }).addTo(map);
    const parishes = L.geoJSON(outlines, { pane: "land", className: "parish", smoothFactor: 0.5 }).addTo(map);
    parishes.borders = L.geoJSON(outlines, { pane: "borders", className: "parish-border", interactive: false, smoothFactor: 0.5 }).addTo(map);
    labels.add(outlines.labels);
    return Object.assign(parishes, { outlines });
  });

  let loading, detail;
  const communities = () =>
    (loading ??= Promise.all([getJson("/data/outlines/communities"), ready]).then(([outlines]) => {
      labels.add(outlines.labels);
      return outlines;
    }));
  map.on("zoomend", async () => {
    if (map.getZoom() < COMMUNITIES_FROM) return detail?.remove();
    const outlines = await communities();
    // One path for them all is far quicker to redraw than one for each.
    detail ??= L.polyline(ringsOf(outlines), { pane: "communities", className: "community", interactive: false });
    if (map.getZoom() >= COMMUNITIES_FROM) detail.addTo(map);
  });
  return { map, ready, communities, labels };
}

/** Every ring of a GeoJSON collection of polygons, as Leaflet's points. */
export function ringsOf({ features }) {
  const rings = features.flatMap(({ geometry: { type, coordinates } }) => (type === "Polygon" ? coordinates : coordinates.flat()));
  return L.GeoJSON.coordsToLatLngs(rings, 1);
}

/** A plain round marker. `className` may name a colour, such as "murder". */
export function dot(latlng, { title, className = "", size = 16, ...options } = {}) {
  return L.marker(latlng, { icon: L.divIcon({ className: `dot ${className}`, iconSize: [size, size] }), title, ...options });
}

function addStreets(map) {
  const { tiles, tilesCredit, streets } = document.documentElement.dataset;
  const attribution = el("span", {}, tilesCredit).outerHTML;
  const layer = L.tileLayer(tiles, { attribution, bounds: JAMAICA.pad(3) });
  const button = el("button", { type: "button", class: "streets-toggle", title: "Show streets" }, icon("layers"), el("span", {}, "Streets"));
  const { classList } = map.getContainer();
  // The land stays painted until a tile has really arrived, so a refusal leaves a whole map.
  layer.on("tileload", () => classList.toggle("has-streets", map.hasLayer(layer)));

  const show = (on) => {
    button.setAttribute("aria-pressed", on);
    if (on) return layer.addTo(map);
    layer.remove();
    classList.remove("has-streets");
  };
  button.addEventListener("click", () => {
    show(!map.hasLayer(layer));
    storage()?.setItem(STREETS, map.hasLayer(layer));
  });
  L.DomEvent.disableClickPropagation(button);
  Object.assign(L.control({ position: "topright" }), { onAdd: () => button }).addTo(map);
  show((storage()?.getItem(STREETS) ?? String(streets !== undefined)) === "true");
}

function storage() {
  try {
    return localStorage;
  } catch {
    return null; // a browser that blocks cookies throws here
  }
}
