// The paste page's map: a pin for each community that the article names, and a tint for each parish.

import { createMap, dot, JAMAICA } from "./basemap.js";

export class PasteMap {
  #layers = new Map();
  #chosen;
  #framed = "";

  constructor(element, handlers) {
    Object.assign(this, createMap(element, { scrollWheelZoom: false, dragging: !L.Browser.mobile }), handlers);
    this.group = L.featureGroup().addTo(this.map);
  }

  async show(spots) {
    const parishes = (await this.ready).getLayers();
    this.group.clearLayers();
    this.#layers.clear();
    for (const spot of spots) {
      const layer = spot.point ? pin(spot) : tint(spot, parishes);
      layer.on({
        click: () => this.onChoose(spot.id),
        keydown: ({ originalEvent }) => originalEvent.key === "Enter" && this.onChoose(spot.id),
        mouseover: () => this.onPoint(spot.id),
        mouseout: () => this.onPoint(null),
      });
      this.#layers.set(spot.id, layer.addTo(this.group));
    }
    this.#frame(spots);
    this.#name(spots);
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
    for (const [id, layer] of this.#layers) layer.getElement()?.classList.toggle(className, id === wanted);
  }

  #name(spots) {
    const scenesFirst = spots.filter((spot) => spot.point).sort((a, b) => !a.scene - !b.scene);
    this.labels.leading = () => scenesFirst.map(({ name, point: [lat, lon] }) => ({ name, lat, lon, rank: "pin" }));
    this.labels.draw();
  }

  /** Leaves the view alone while the places are the same. */
  #frame(spots) {
    const ids = spots.map((spot) => spot.id).join();
    if (ids === this.#framed) return;
    this.#framed = ids;
    this.map.fitBounds(spots.length ? this.group.getBounds() : JAMAICA, { padding: [28, 28], maxZoom: 11, animate: false });
  }
}

function pin({ name, point, town, scene }) {
  const className = `${scene ?? "named"}${town ? " town" : ""}`;
  return dot(point, { title: name, className, size: scene ? 18 : 14, zIndexOffset: scene ? 500 : 0 });
}

function tint({ id, scene }, parishes) {
  const outline = parishes.find((parish) => parish.feature.properties.id === id);
  return L.polygon(outline.getLatLngs(), { className: `tint ${scene ?? ""}`, smoothFactor: 0.5 });
}
