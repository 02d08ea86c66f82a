// The paste page's map: a pin for each community that the article names, and a tint for each parish.

import { createMap, dot, JAMAICA } from "./basemap.js";
import { el } from "./dom.js";

const MOST_NAMED = 40; // with more pins than this, a name shows only under the pointer

export class PasteMap {
  #layers = new Map();
  #chosen;
  #framed = "";

  constructor(element, handlers) {
    Object.assign(this, createMap(element, { scrollWheelZoom: false, dragging: !L.Browser.mobile }), handlers);
    this.group = L.featureGroup().addTo(this.map);
    this.map.on("moveend", () => this.#declutter());
  }

  async show(spots) {
    const parishes = (await this.ready).getLayers();
    this.group.clearLayers();
    this.#layers.clear();
    for (const spot of spots) {
      const layer = spot.point ? pin(spot, spots.length <= MOST_NAMED) : tint(spot, parishes);
      layer.on({
        click: () => this.onChoose(spot.id),
        keydown: ({ originalEvent }) => originalEvent.key === "Enter" && this.onChoose(spot.id),
        mouseover: () => this.onPoint(spot.id),
        mouseout: () => this.onPoint(null),
      });
      this.#layers.set(spot.id, layer.addTo(this.group));
    }
    this.#frame(spots);
    this.#mark("chosen", this.#chosen);
  }

  choose(id) {
    this.#chosen = id;
    this.#mark("chosen", id);
    const layer = this.#layers.get(id);
    if (layer) this.map.panInside(layer.getLatLng?.() ?? layer.getCenter(), { padding: [32, 32] });
  }

  point(id) {
    this.#mark("pointed", id);
  }

  #mark(className, wanted) {
    for (const [id, layer] of this.#layers) {
      for (const part of [layer, layer.getTooltip()]) part?.getElement()?.classList.toggle(className, id === wanted);
    }
    this.#declutter();
  }

  /** Hides each name that would cover a more important one. A scene's may cover a pin. */
  #declutter() {
    const rank = (name) => [".pointed", ".chosen", ".scene", "*"].findIndex((kind) => name.matches(kind));
    const names = [...this.map.getPane("tooltipPane").querySelectorAll(".pin-name")].sort((a, b) => rank(a) - rank(b));
    const pins = names.length ? [...this.map.getPane("markerPane").querySelectorAll(".dot")] : [];
    const dots = pins.map((pin) => boxOf(pin).pad(-0.25));
    const taken = [];
    for (const name of names) {
      const box = boxOf(name);
      const obstacles = [[], [], taken, [...taken, ...dots]][rank(name)];
      const crowded = obstacles.some((other) => other.overlaps(box));
      name.classList.toggle("crowded", crowded);
      if (!crowded) taken.push(box);
    }
    for (const label of this.map.getContainer().querySelectorAll(".label span")) {
      const box = boxOf(label);
      label.classList.toggle("crowded", taken.some((name) => name.overlaps(box)));
    }
  }

  /** Leaves the view alone while the places are the same. */
  #frame(spots) {
    const ids = spots.map((spot) => spot.id).join();
    if (ids === this.#framed) return;
    this.#framed = ids;
    this.map.fitBounds(spots.length ? this.group.getBounds() : JAMAICA, { padding: [28, 28], maxZoom: 11, animate: false });
  }
}

function boxOf(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return L.bounds([left, top], [right, bottom]);
}

function pin({ name, point, town, scene }, named) {
  const className = `${scene ?? "named"}${town ? " town" : ""}`;
  return dot(point, { title: name, className, size: scene ? 20 : 14, zIndexOffset: scene ? 500 : 0 }).bindTooltip(
    el("span", {}, name),
    { permanent: named, direction: "top", offset: [0, -6], className: scene ? "pin-name scene" : "pin-name" },
  );
}

function tint({ id, scene }, parishes) {
  const outline = parishes.find((parish) => parish.feature.properties.id === id);
  return L.polygon(outline.getLatLngs(), { className: `tint ${scene ?? ""}`, smoothFactor: 0.5 });
}
