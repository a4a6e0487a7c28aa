// Draws the charts and ties them to the filters.

async function draw(figure, spec, renderer = "svg") {
  if (spec.autosize?.type === "fit-x") spec = { ...spec, width: "container" };
  const { view } = await vegaEmbed(figure.querySelector(".drawing"), spec, { actions: false, renderer });
  return view;
}

const declares = (spec, name) => (spec.params ?? spec.signals ?? []).some((signal) => signal.name === name);

class LinkedChart {
  static async open(figure, chart, filters) {
    const spec = await unpackJson(chart.spec);
    const marks = chart.marks && new Int32Array(await unpack(chart.marks));
    const view = await draw(figure, spec, marks ? "canvas" : "svg");
    view.addEventListener("click", (_, item) => item?.datum?.pick && filters.toggle(item.datum.pick));
    const linked = Object.assign(new LinkedChart(), { spec, view, marks, filters });
    if (declares(spec, "brush")) view.addSignalListener("brush", (_, region) => linked.brushed(region));
    return linked;
  }

  // Limits are rounded outwards, so that they read well and keep every dot in the region.
  brushed(region) {
    if (this.quiet) return;
    const outwards = (value, round) => {
      const step = 10 ** (Math.floor(Math.log10(Math.abs(value) || 1)) - 2);
      return rescaled(round(value / step), step);
    };
    for (const { field } of [this.spec.encoding.x, this.spec.encoding.y]) {
      const ends = region[field];
      this.filters.limit(field, ends && outwards(Math.min(...ends), Math.floor), ends && outwards(Math.max(...ends), Math.ceil));
    }
    this.drawn = region[this.spec.encoding.x.field] && this.limits();
  }

  limits() {
    return String([this.spec.encoding.x, this.spec.encoding.y].map(({ field }) => this.filters.ranges.get(field)));
  }

  async show(rows) {
    const { spec, view, marks, filters } = this;
    if (declares(spec, "picked")) view.signal("picked", filters.picks.map(([, label]) => label));
    if (marks) {
      const live = [];
      for (const row of rows) live[marks[row]] = true;
      view.signal("live", filters.active ? live : null);
    }
    this.quiet = Boolean(this.drawn) && this.drawn !== this.limits(); // the limits were changed elsewhere
    if (this.quiet) {
      this.drawn = null;
      view.signal("brush_x", [0, 0]).signal("brush_y", [0, 0]);
    }
    await view.runAsync();
    this.quiet = false;
  }
}
