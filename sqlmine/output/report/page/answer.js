// One answer's section: its controls, its table a page at a time, and its charts.

const PAGE_ROWS = 25;

class Answer {
  static async open(section, views) {
    const answer = Object.assign(new Answer(), { section, number: section.dataset.tab, name: section.ariaLabel });
    answer.sheets = await Promise.all(views.map(Sheet.unpack));
    for (const sheet of answer.sheets) {
      sheet.charts = await Promise.all(sheet.charts.map((chart) => Chart.unpack(answer, sheet, chart)));
    }
    answer.controls = new Controls(answer);
    answer.part(".previous").onclick = () => answer.turn(answer.page - 1);
    answer.part(".next").onclick = () => answer.turn(answer.page + 1);
    answer.part(".download").onclick = () => download(answer.filters.sheet, answer.rows);
    for (const choice of section.querySelectorAll(".switch input")) {
      choice.onchange = () => state.set({ [answer.filters.key("view")]: choice.value || null });
    }
    return answer;
  }

  part(selector) {
    return this.section.querySelector(selector);
  }

  get filters() {
    const isBasis = state.keys.get(`${this.number}.view`) === "basis";
    return new Filters(this.number, isBasis ? this.sheets.at(-1) : this.sheets[0]);
  }

  // The table is ready at once. The charts follow, unless `isStale` says that they are no longer wanted.
  async show(isStale) {
    const { filters } = this, { sheet } = filters;
    const passing = filters.rows();
    const all = counted(sheet.length, sheet.noun);
    this.part(".status").textContent = filters.isActive ? `${whole(passing.length)} of ${all}` : all;
    this.part(".download").disabled = !passing.length;
    this.section.querySelectorAll(".switch input").forEach((choice, i) => (choice.checked = this.sheets[i] === sheet));
    this.controls.show(filters);
    this.part(".across").replaceChildren(...acrossGroups(filters));
    this.part(".across").hidden = !this.part(".across").children.length;
    this.part(".charts").hidden = !sheet.charts.length && this.part(".across").hidden;
    const [, minus, name] = /^(-?)(.*)$/s.exec(state.keys.get(filters.key("sort")) ?? "");
    this.sort = sheet.has(name) ? { name, sign: minus ? -1 : 1 } : null;
    this.rows = this.sort ? passing.sort(sheet.comparer(sheet.column(name), this.sort.sign)) : passing;
    this.turn(0);

    if (this.charted !== sheet) this.part(".charts").replaceChildren(this.part(".across"), ...sheet.charts.map((chart) => chart.figure));
    this.charted = sheet;
    const passes = new Uint8Array(sheet.length);
    for (const row of passing) passes[row] = 1;
    for (const chart of sheet.charts) {
      if (await isStale()) return;
      await chart.show(filters, passes);
    }
  }

  turn(page) {
    const { filters } = this, { sheet } = filters;
    const start = page * PAGE_ROWS, rows = this.rows.slice(start, start + PAGE_ROWS);
    const columns = shownColumns(sheet), holder = this.part(".listing .rows");
    const sorter = [...holder.querySelectorAll("th button")].indexOf(document.activeElement);
    const made = table(columns.map((column) => this.heading(filters, column)), rows.map((row) => rowCells(sheet, columns, row, this.pickers(filters))));
    holder.replaceChildren(rows.length ? made : element("p", { className: "none" }, this.whyNone(filters)));
    holder.querySelectorAll("th button")[sorter]?.focus({ preventScroll: true });
    holder.scrollTop = 0;
    fitTables(this.section);
    if (page !== (this.page ?? 0) && holder.getBoundingClientRect().top < 0) holder.scrollIntoView();
    this.page = page;
    this.part(".range").textContent = rows.length ? `${whole(start + 1)}–${whole(start + rows.length)} of ${whole(this.rows.length)}` : "";
    this.part(".previous").disabled = page === 0;
    this.part(".next").disabled = start + PAGE_ROWS >= this.rows.length;
  }

  whyNone({ sheet, picks }) {
    const group = picks.get(sheet.group);
    if (group === undefined || sheet.tally(sheet.group).has(group)) return "Nothing matches these filters.";
    const size = sheet.groups.get(group) ? `, which has ${counted(sheet.groups.get(group), sheet.unit)},` : "";
    return `${orNone(group)}${size} gave no ${plural(sheet.noun)} at these thresholds.`;
  }

  heading(filters, column) {
    const isSorted = this.sort?.name === column.name;
    const sign = isSorted ? -this.sort.sign : column.values && column.style !== "p" ? -1 : 1;
    const sort = () => state.set({ [filters.key("sort")]: (sign < 0 ? "-" : "") + column.name });
    const cell = headingCell(column.values, button("", sort, titleOf(filters.sheet, column)));
    return Object.assign(cell, { ariaSort: !isSorted ? null : sign < 0 ? "ascending" : "descending" });
  }

  // In the table, every label is a button that filters by it.
  pickers(filters) {
    const { sheet } = filters;
    const picker = (className, isPicked, pick, ...content) => Object.assign(button(className, () => {
      pick();
      this.part(".status").focus({ preventScroll: true }); // the button itself is about to go
    }, ...content), { ariaPressed: isPicked });
    const compare = (record) => {
      const identity = Object.fromEntries(identityOf(sheet).map((name) => [name, record[name]]));
      state.set({ ...filters.clearing(), ...filters.picking(identity) });
      this.reveal();
    };
    return {
      item: (label) => picker("item", filters.items.includes(label), () => filters.toggleItem(label), ...named(sheet, label)),
      text: (name, value) => picker("item", filters.picks.get(name) === value, () => filters.togglePicks({ [name]: value }), orNone(value)),
      below: (record) => [inWords(sheet, record), " ", sheet.group ? picker("link", null, () => compare(record), "Compare groups") : ""],
    };
  }

  // Brings the effect of a pick into view.
  reveal() {
    requestAnimationFrame(() => {
      const target = this.part(".across").hidden ? this.part(".state") : this.part(".across");
      target.scrollIntoView({ block: innerWidth > 600 ? "nearest" : "start" });
    });
  }
}
