// The product view: what every answer says of the item that was picked last.

const MOST_OFFERED = 24;
const MOST_PER_LIST = 5;

class ProductView {
  constructor(section, answers) {
    Object.assign(this, { section, answers: answers.filter(({ sheets }) => sheets[0].itemColumns.length) });
    this.search = section.querySelector("input");
    this.search.oninput = () => this.offer();
    this.search.onkeydown = ({ key }) => key === "Enter" && section.querySelector(".matches button")?.click();
  }

  // Every item, with a sheet that knows its id. Those in the most rows come first.
  catalogue() {
    const items = new Map();
    for (const { sheets: [sheet] } of this.answers) {
      const tally = new Int32Array(sheet.labels.length);
      for (const { codes } of sheet.itemColumns) for (const code of codes) tally[code]++;
      sheet.labels.forEach((label, code) => {
        if (tally[code]) items.set(label, { label, sheet, rows: tally[code] + (items.get(label)?.rows ?? 0) });
      });
    }
    return [...items.values()].sort((a, b) => b.rows - a.rows);
  }

  picker(sheet, label) {
    const pick = () => {
      this.search.value = "";
      state.set({ item: label });
      this.section.querySelector(".about").focus({ preventScroll: true });
      scrollTo(0, 0);
    };
    return Object.assign(button("item", pick, ...named(sheet, label)), { ariaPressed: label === this.item });
  }

  offer() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const fits = ({ label, sheet }) => words.every((word) => `${label} ${sheet.ids.get(label) ?? ""}`.toLowerCase().includes(word));
    const found = this.items.filter(fits), shown = words.length || this.item === undefined ? found.slice(0, MOST_OFFERED) : [];
    const more = shown.length && found.length > shown.length ? `Type to find the other ${whole(found.length - shown.length)}.` : "";
    const note = found.length ? more : "No product in these results is called that.";
    this.section.querySelector(".matches").replaceChildren(
      ...shown.map(({ sheet, label }) => this.picker(sheet, label)), element("p", { className: "note" }, note),
    );
  }

  show() {
    this.items ??= this.catalogue();
    this.item = state.keys.getAll("item").at(-1);
    this.offer();
    const known = this.items.find(({ label }) => label === this.item);
    const parts = known ? [element("h2", {}, ...named(known.sheet, this.item)), ...this.answers.flatMap((answer) => this.partsOf(answer))] : [];
    this.section.querySelector(".about").replaceChildren(...parts);
    fitTables(this.section);
  }

  partsOf(answer) {
    const { filters } = answer, { sheet } = filters;
    const holds = (columns) => sheet.rows.filter(holding(sheet, columns, (label) => label === this.item));
    const all = holds(sheet.itemColumns);
    const title = this.answers.length > 1 ? [element("h3", { className: "of" }, answer.name)] : [];
    if (!all.length) return [...title, element("p", { className: "note" }, `It is in none of these ${plural(sheet.noun)}.`)];
    const isLater = sheet.unit === "occasion";
    const lists = !sheet.isRules ? [this.list(answer, sheet.measure ? "How it changed" : `The ${plural(sheet.noun)} that it is in`, null, all)] : [
      this.list(answer, isLater ? "What is bought before it" : "What leads to it", "consequent", holds([sheet.column("consequent")])),
      this.list(answer, isLater ? "What is bought after it" : "What it leads to", "antecedent", holds([sheet.column("antecedent")])),
    ];
    return [...title, element("div", { className: "cards" }, ...lists, sheet.group ? this.byGroup(filters, all) : "")];
  }

  // The shortest rows come first, then those of the larger groups, and then the order is the result's own.
  list(answer, title, side, held) {
    const { filters } = answer, { sheet } = filters, group = filters.picks.get(sheet.group);
    const rows = group === undefined ? held : held.filter(equalling(sheet, sheet.column(sheet.group), group));
    const length = (row) => sheet.itemColumns.reduce((sum, { offsets }) => sum + offsets[row + 1] - offsets[row], 0);
    const columns = shownColumns(sheet);
    const size = (row) => sheet.column("baskets")?.values[row] ?? 0;
    const itself = () => element("span", { className: "itself" }, "this product");
    const labels = { item: (label) => (label === this.item ? itself() : this.picker(sheet, label)), text: (_, value) => orNone(value) };
    const cells = rows.toSorted((a, b) => length(a) - length(b) || size(b) - size(a)).slice(0, MOST_PER_LIST).map((row) => rowCells(sheet, columns, row, labels));
    const headings = columns.map((column) => headingCell(column.values, titleOf(sheet, column)));
    const only = { ...filters.clearing(), ...filters.picking({ [sheet.group]: group }), item: this.item, side };
    const link = tabLink(answer.number, only, rows.length > 1 ? `See all ${counted(rows.length, sheet.noun)}` : "See it in the table");
    const top = element("div", { className: "title" }, element("h3", {}, title + (group === undefined ? "" : ` in ${orNone(group)}`)), rows.length ? link : "");
    const body = rows.length ? element("div", { className: "rows" }, table(headings, cells)) : element("p", { className: "note" }, "Nothing, at these thresholds.");
    return element("div", { className: "card" }, top, body);
  }

  // An item's own count is known from a row that has it alone on one side.
  byGroup(filters, rows) {
    const { sheet } = filters, counts = new Map(), tally = sheet.tally(sheet.group, rows);
    for (const [side, count] of [["antecedent", "antecedent_count"], ["consequent", "consequent_count"], ["items", "count"]]) {
      const alone = sheet.has(side) && sheet.has(count) ? rows.filter(equalling(sheet, sheet.column(side), this.item)) : [];
      for (const row of alone) counts.set(sheet.value(sheet.column(sheet.group), row), sheet.column(count).values[row]);
    }
    const cellsOf = (group) => {
      const count = counts.get(group), size = sheet.groups.get(group);
      const own = [count === undefined ? "–" : whole(count), count === undefined || !size ? "–" : percent(count / size)];
      return tally.has(group) && [...(counts.size ? own : []), whole(tally.get(group))];
    };
    const titles = [...(counts.size ? [`${heading(plural(sheet.unit))} with it`, "Share"] : []), heading(plural(sheet.noun))];
    const parts = byGroup(filters, titles, cellsOf, `It is in none of the ${plural(sheet.noun)} of`);
    return element("div", { className: "card groups" }, element("h3", {}, `By ${sheet.group}`), ...parts);
  }
}
