// Draws the charts anew for each state of the filters, and turns clicks and drags into filters.

const NARROW = 420; // pixels; a narrower chart has fewer marks
const MOST_IF_NARROW = 10;
const LEAST_DRAG = 6;

// `values` are for the specification's signals and data, by name.
async function draw(figure, spec, values = {}, renderer = "svg") {
  const drawing = figure.querySelector(".drawing");
  const given = (parts, field) => parts.map((part) => (part.name in values ? { ...part, [field]: values[part.name] } : part));
  const width = spec.width && drawing.parentElement.clientWidth - 2 * spec.padding - 2;
  const filled = structuredClone({ ...spec, width, signals: given(spec.signals, "value"), data: given(spec.data, "values") });
  figure.view?.finalize();
  drawing.style.minHeight = `${drawing.offsetHeight}px`; // the page must not jump while it is empty
  figure.view = (await vegaEmbed(drawing, filled, { actions: false, renderer })).view;
  drawing.style.minHeight = "";
  return figure.view;
}

class Chart {
  static async unpack(answer, sheet, packed) {
    const [spec, marks] = await Promise.all([packed.spec, packed.marks].map(unpackJson));
    const [position, key] = await Promise.all([packed.position, packed.key].map(unpackWholes));
    const chart = Object.assign(new Chart(), packed, { answer, sheet, spec, marks, position, key });
    chart.caption = element("span");
    chart.words = packed.caption;
    chart.figure = element(
      "figure", { className: `card${packed.hint ? " pickable" : ""}` },
      element("figcaption", {}, element("h3", {}, packed.title), element("p", {}, chart.caption, " ", element("em", {}, packed.hint))),
      element("div", { className: "scroller" }, element("div", { className: "drawing" })),
    );
    chart.figure.dataset.chart = packed.name;
    if (packed.name === "scatter") chart.figure.onpointerdown = (event) => chart.drag(event);
    return chart;
  }

  async show(filters, passes) {
    const { sheet, figure, marks } = this;
    const isNarrow = figure.clientWidth < NARROW;
    const most = marks.most && isNarrow ? MOST_IF_NARROW : marks.most;
    const { chosen, total } = chooseMarks(sheet, this, passes, most);
    const values = { marks: chosen, ...(isNarrow && { mostColumns: MOST_IF_NARROW }) };
    const part = most && most < total ? ` Shows the ${most} leading of ${counted(total, marks.noun)}.` : "";
    this.caption.textContent = chosen.length ? this.words + part : "No row that passes the filters can be drawn here.";
    const isScatter = this.name === "scatter";
    if (isScatter && filters.isActive) {
      values.all = this.all ??= chooseMarks(sheet, this, new Uint8Array(sheet.length).fill(1)).chosen;
      const [x, y] = [filters.limits.get("support"), filters.limits.get("confidence")];
      values.limits = x || y ? { x: x ?? [], y: y ?? [] } : null;
    }
    figure.classList.toggle("blank", !chosen.length && !isScatter);
    if (!chosen.length && !isScatter) return figure.querySelector(".drawing").replaceChildren();
    const view = await draw(figure, this.spec, values, isScatter ? "canvas" : "svg");
    view.addEventListener("click", (_, item) => this.isDragged || this.pick(item?.datum ?? {}));
  }

  pick(datum) {
    const { filters } = this.answer;
    if (datum.item !== undefined) {
      filters.toggleItem(datum.item);
    } else if (datum.position !== undefined && this.marks.picks.length) {
      const record = this.sheet.record(datum.position);
      filters.togglePicks(Object.fromEntries(this.marks.picks.map((name) => [name, record[name]])));
    } else {
      return;
    }
    this.answer.reveal();
  }

  // Pointer events serve the mouse, a finger and a pen alike.
  drag(start) {
    if (start.target.tagName !== "CANVAS" || start.button) return;
    const { view } = this.figure, canvas = start.target, box = element("div", { className: "brush" });
    const frame = canvas.getBoundingClientRect(), [originX, originY] = view.origin().map((at) => at + this.spec.padding);
    const within = (value, most) => Math.max(0, Math.min(most, value));
    const at = (event) => [within(event.clientX - frame.left - originX, view.width()), within(event.clientY - frame.top - originY, view.height())];
    const spans = (event) => [0, 1].map((axis) => [at(start)[axis], at(event)[axis]].sort((a, b) => a - b));
    const listening = new AbortController();
    const listen = (type, action) => addEventListener(type, action, { signal: listening.signal });
    const stop = () => (listening.abort(), box.remove());
    this.isDragged = false;
    listen("pointermove", (event) => {
      const [[left, right], [top, bottom]] = spans(event);
      this.isDragged ||= Math.min(right - left, bottom - top) > LEAST_DRAG;
      const place = { left: canvas.offsetLeft + originX + left, top: canvas.offsetTop + originY + top, width: right - left, height: bottom - top };
      for (const [side, pixels] of Object.entries(place)) box.style[side] = `${pixels}px`;
      if (this.isDragged) canvas.after(box);
    });
    listen("pointercancel", stop);
    listen("pointerup", (event) => {
      stop();
      if (!this.isDragged) return;
      const [x, y] = spans(event), { filters } = this.answer;
      const limits = (scale, span) => roundedOutwards(span.map(view.scale(scale).invert));
      state.set({ ...filters.limiting("support", limits("x", x)), ...filters.limiting("confidence", limits("y", y)) });
    });
  }
}

// So rounded, limits on a share read well and keep every dot in the region.
function roundedOutwards(ends) {
  const rounded = (value, round) => {
    const step = 10 ** (Math.floor(Math.log10(Math.abs(value) || 1)) - 2);
    return Math.max(0, Math.min(1, rescaled(round(value / step), step)));
  };
  return [rounded(Math.min(...ends), Math.floor), rounded(Math.max(...ends), Math.ceil)];
}
