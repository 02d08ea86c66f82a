// Place names on the map. The most important are set first, and one that would overlap is left out.

import { el } from "./dom.js";

const SEA = { name: "Caribbean Sea", lat: 18.6, lon: -76.7, rank: "sea" };
const AROUND = [0, 14, -14, 21, -21];
// Between which zooms a rank is shown, about how wide its letters are, and how far up or down it may move.
const STYLES = {
  pin: { className: "pin-name", from: 0, to: 99, letter: 6.8, shifts: [15, -15, 21, -21, 28, -28, 35, -35] },
  sea: { className: "sea-name", from: 8.5, to: 10.5, letter: 11, shifts: [0] },
  parish: { className: "parish-name", from: 8.75, to: 11.5, letter: 8.4, shifts: [0, 14, -14, 26, -26, 38, -38] },
  town: { className: "town-name", from: 9, to: 99, letter: 6.8, shifts: AROUND },
  known: { className: "", from: 10.75, to: 99, letter: 6, shifts: AROUND },
  other: { className: "", from: 11.75, to: 99, letter: 6, shifts: AROUND },
};
const SMALL_PARISH = { className: "parish-name tight", from: 0, to: 99, letter: 5, height: 10, shifts: [0, 8, -8] };
const LINE = 14;
const MOST = 110;

const overlap = (a, b) => Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

export class Labels {
  #places = [SEA];
  #frame;
  /** Places to name before any other. */
  leading = () => [];
  /** A second line for a parish's label, by its name. */
  notes = {};

  constructor(map) {
    this.map = map;
    map.createPane("labels").style.zIndex = 450;
    this.layer = L.layerGroup().addTo(map);
    map.on("moveend", () => this.draw());
  }

  add(places) {
    this.#places.push(...places);
    this.draw();
  }

  draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { map } = this;
    const [zoom, view, size] = [map.getZoom(), map.getBounds(), map.getSize()];
    const taken = this.#obstacles();
    const named = new Set();
    map.getContainer().classList.toggle("far", zoom < 10);
    this.layer.clearLayers();
    for (const { name, lat, lon, rank } of [...this.leading(), ...this.#places]) {
      const style = rank === "parish" && zoom < STYLES.parish.from ? SMALL_PARISH : STYLES[rank];
      const key = `${name} ${lat.toFixed(2)}`;
      if (zoom < style.from || zoom > style.to || named.has(key) || !view.contains([lat, lon])) continue;
      const note = style === STYLES.parish && this.notes[name];
      const [width, height] = [name.length * style.letter + 4, note ? 2 * LINE : (style.height ?? LINE)];
      const { x, y } = map.latLngToContainerPoint([lat, lon]);
      if (x < width / 2 || x > size.x - width / 2) continue;
      // A name may go further to get out from under a large pin.
      const covered = taken.some((other) => overlap({ x, y, width: 0, height: 0 }, other));
      const box = [...style.shifts, ...(covered && rank === "town" ? [-27, 27] : [])]
        .map((shift) => ({ x, y: y + shift, width, height }))
        .find((box) => box.y > height / 2 && box.y < size.y - height / 2 && !taken.some((other) => overlap(box, other)));
      if (!box) continue;
      taken.push(box);
      const html = el("span", { "aria-hidden": "true" }, name, note && el("b", {}, note));
      const icon = L.divIcon({ className: `label ${style.className}`, html, iconSize: [0, 0], iconAnchor: [0, y - box.y] });
      L.marker([lat, lon], { icon, pane: "labels", interactive: false, keyboard: false }).addTo(this.layer);
      if (named.add(key).size === MOST) break;
    }
  }

  /** The markers, and the controls that lie over the map, as boxes by their centres. */
  #obstacles() {
    const container = this.map.getContainer();
    const origin = container.getBoundingClientRect();
    return [...container.parentElement.querySelectorAll(".pin, .dot, .leaflet-control, .legend, .layers")].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const margin = element.matches(".town") ? 7 : -3;
      return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y, width: width + margin, height: height + margin };
    });
  }
}
