// Place names on the map. The most important are set first, and one that would overlap is left out.

import { el } from "./dom.js";

const SEA = { name: "Caribbean Sea", lat: 17.52, lon: -77.75, rank: "sea" };
const STYLES = {
  sea: { className: "sea-name", from: 8.5, to: 10.5, letter: 11 },
  parish: { className: "parish-name", from: 0, to: 11.5, letter: 8.4 },
  town: { className: "town-name", from: 9, to: 99, letter: 6.8 },
  known: { className: "", from: 10.75, to: 99, letter: 6 },
  other: { className: "", from: 11.75, to: 99, letter: 6 },
};
const TIGHT_BELOW = 8.75;
const HEIGHT = 14;
const MOST = 110;

const overlap = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

export class Labels {
  places = [SEA];
  /** Boxes ({x, y, width, height}, by their centres) that names must keep clear of. */
  obstacles = () => [];
  /** A second line for a parish's label, by its name. */
  notes = {};

  constructor(map) {
    this.map = map;
    map.createPane("labels").style.zIndex = 450;
    this.layer = L.layerGroup().addTo(map);
    map.on("moveend", () => this.draw());
  }

  add(places) {
    this.places.push(...places);
    this.draw();
  }

  draw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { map } = this;
    const zoom = map.getZoom();
    const view = map.getBounds();
    const taken = this.obstacles();
    let count = 0;
    this.layer.clearLayers();
    for (const { name, lat, lon, rank } of this.places) {
      const style = STYLES[rank];
      if (zoom < style.from || zoom > style.to || !view.contains([lat, lon])) continue;
      const tight = rank === "parish" && zoom < TIGHT_BELOW;
      const width = name.length * (tight ? 5 : style.letter) + 4;
      const { x, y } = map.latLngToContainerPoint([lat, lon]);
      const shifts = rank === "parish" && !tight ? [0, 14, -14, 26, -26, 38, -38] : tight ? [0, 8, -8] : [0, 14, -14, 21, -21];
      const note = rank === "parish" && !tight && this.notes[name];
      const box = shifts
        .map((shift) => ({ x, y: y + shift, width, height: tight ? 10 : note ? 2 * HEIGHT : HEIGHT }))
        .find((candidate) => !taken.some((other) => overlap(candidate, other)));
      if (!box) continue;
      taken.push(box);
      const icon = L.divIcon({
        className: `label ${style.className}${tight ? " tight" : ""}`,
        html: el("span", { "aria-hidden": "true" }, name, note && el("b", {}, note)),
        iconSize: [0, 0],
        iconAnchor: [0, y - box.y],
      });
      L.marker([lat, lon], { icon, pane: "labels", interactive: false, keyboard: false }).addTo(this.layer);
      if (++count === MOST) break;
    }
  }
}
