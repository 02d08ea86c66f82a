// Draws the content of folium_map.py. Text reaches the page only as text nodes.
function drawYaadMap(map, { title, noun, notes, outlines, pins, parishes, unplaced }) {
  const PAGE = 20;
  const counted = (count) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children.filter(Boolean));
    return node;
  }

  function source([label, href]) {
    const link = /^https?:\/\//i.test(href) && element("a", { href, target: "_blank", rel: "noopener" }, label);
    return element("p", {}, link || label);
  }

  function listing(heading, summary, entries) {
    const list = element("ol");
    const more = element("button", { type: "button", onclick: showMore }, "Show more");
    function showMore() {
      for (const [name, text, links] of entries.slice(list.children.length, list.children.length + PAGE)) {
        list.append(element("li", {}, element("b", {}, name), text && element("p", {}, text), ...links.map(source)));
      }
      more.hidden = list.children.length === entries.length;
    }
    showMore();
    const parts = [element("h2", {}, heading), element("p", {}, summary), list, more];
    return element("div", { className: "yaad-listing" }, ...parts);
  }

  function symbol(count, precision) {
    const size = Math.round(22 + 9 * Math.log10(count));
    const html = element("span", {}, count.toLocaleString("en"));
    return L.divIcon({ html, className: `yaad-symbol yaad-${precision}`, iconSize: [size, size] });
  }

  function parishListing({ name, count, entries }) {
    const vague = entries.length ? `, of which ${entries.length.toLocaleString("en")} known only by parish:` : "";
    return listing(name, count ? counted(count) + vague : "No reports", entries);
  }

  const popup = { maxHeight: 320, minWidth: 240, maxWidth: 320 };
  const open = (content, at) => L.popup(popup).setLatLng(at).setContent(content).openOn(map);
  const parishOf = (feature) => parishes.find((parish) => parish.id === feature.properties.id);
  const island = L.geoJSON(outlines, {
    attribution: "Countries States Cities, PIOJ, geoBoundaries (ODbL)",
    style: (feature) => ({
      color: "#8b968f",
      weight: 1,
      fillColor: parishOf(feature).count ? "#fdf3d6" : "#fafaf7",
      fillOpacity: 0.9,
    }),
    onEachFeature(feature, layer) {
      const parish = parishOf(feature);
      parish.centre = layer.getBounds().getCenter();
      layer.bindTooltip(element("span", {}, parish.name), { sticky: true });
      layer.bindPopup(() => parishListing(parish), popup);
    },
  }).addTo(map);

  map.setMinZoom(6).setMaxZoom(15).attributionControl.setPrefix(false);
  const symbols = L.markerClusterGroup({
    maxClusterRadius: 36,
    showCoverageOnHover: false,
    iconCreateFunction: (cluster) => symbol(sum(cluster.getAllChildMarkers(), (pin) => pin.options.count), "cluster"),
  })
    .addLayers(
      pins.map(({ name, point, precision, entries }) => {
        const summary = counted(entries.length) + (precision === "town" ? ", known only by town" : "");
        return L.marker(point, { icon: symbol(entries.length, precision), title: name, count: entries.length })
          .bindPopup(() => listing(name, summary, entries), popup);
      }),
    );

  function row(name, count, show) {
    const value = element("span", {}, count ? count.toLocaleString("en") : "no reports");
    return element("button", { type: "button", onclick: show }, element("span", {}, name), value);
  }
  const key = (kind, text) => element("p", {}, element("i", { className: `yaad-symbol yaad-${kind}` }), text);
  const pinned = sum(pins, (pin) => pin.entries.length);
  const vague = sum(parishes, (parish) => parish.entries.length);
  const tally = `${counted(pinned + vague + unplaced.length)}: ${pinned.toLocaleString("en")} on the map, ` +
    `${vague.toLocaleString("en")} known only by parish, ${unplaced.length.toLocaleString("en")} with no place.`;
  const showUnplaced = () => open(listing("No place given", counted(unplaced.length), unplaced), map.getCenter());
  const panel = element(
    "section",
    { className: "yaad-panel" },
    element("h1", {}, title),
    element("p", {}, tally),
    ...notes.map((note) => element("p", { className: "yaad-note" }, note)),
    element(
      "details",
      {},
      element("summary", {}, "Key and parishes"),
      key("community", "A community"),
      key("town", "Somewhere in a town"),
      key("cluster", "Several places: click to zoom"),
      ...parishes.map((parish) => row(parish.name, parish.count, () => open(parishListing(parish), parish.centre))),
      unplaced.length > 0 && row("No place given", unplaced.length, showUnplaced),
    ),
  );
  map.getContainer().before(panel);
  panel.querySelector("details").open = matchMedia("(min-width: 50rem)").matches;
  map.invalidateSize().fitBounds(island.getBounds(), { padding: [16, 16], animate: false });
  symbols.addTo(map);
  new ResizeObserver(() => map.invalidateSize()).observe(map.getContainer());
}
