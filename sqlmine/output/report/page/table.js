// The table: sorted, filtered, a page at a time.

const PAGE_ROWS = 25;

class Table {
  sort = null; // { name, sign }
  page = 0;

  constructor(filters, unit) {
    Object.assign(this, { filters, unit });
    $("previous").onclick = () => this.turn(this.page - 1);
    $("next").onclick = () => this.turn(this.page + 1);
    $("download").onclick = () => download(this.sheet, this.rows);
  }

  open(sheet) {
    this.sheet = sheet;
    this.isRules = sheet.column("consequent")?.shown === false;
    this.columns = sheet.columns.filter((column) => column.shown);
    $("head").replaceChildren(...this.columns.map(({ name, kind }) => {
      const title = name === "antecedent" && this.isRules ? "Rule" : heading(name);
      const button = element("button", { onclick: () => this.sortBy(name, kind) }, title);
      return element("th", { scope: "col", className: kind }, button);
    }));
    this.arrange();
  }

  sortBy(name, kind) {
    const first = kind === "number" ? -1 : 1;
    this.sort = { name, sign: this.sort?.name === name ? -this.sort.sign : first };
    this.arrange();
    this.refresh();
  }

  arrange() {
    const { sheet, sort } = this;
    this.order = Array.from({ length: sheet.length }, (_, row) => row);
    if (sort) this.order.sort(sheet.comparer(sheet.column(sort.name), sort.sign));
    this.columns.forEach(({ name }, i) => {
      $("head").children[i].ariaSort = name !== sort?.name ? null : sort.sign > 0 ? "ascending" : "descending";
    });
  }

  refresh() {
    this.rows = this.order.filter(this.filters.matcher(this.sheet));
    const all = counted(this.sheet.length, this.sheet.noun);
    $("status").textContent = this.filters.active ? `${whole(this.rows.length)} of ${all}` : all;
    $("none").hidden = this.rows.length > 0;
    $("download").disabled = !this.rows.length;
    this.turn(0);
  }

  turn(page) {
    const start = page * PAGE_ROWS;
    const rows = this.rows.slice(start, start + PAGE_ROWS);
    this.page = page;
    $("body").replaceChildren(...rows.map((row) => {
      const record = this.sheet.record(row);
      return element("tr", {}, ...this.columns.map((column) => this.cell(column, record)));
    }));
    $("rows").scrollTop = 0;
    $("range").textContent = rows.length ? `${whole(start + 1)}–${whole(start + rows.length)}` : "";
    $("previous").disabled = page === 0;
    $("next").disabled = start + PAGE_ROWS >= this.rows.length;
  }

  cell(column, record) {
    const { name, kind } = column;
    const value = record[name];
    const cell = element("td", { className: kind });
    if (kind === "number") {
      cell.dataset.label = heading(name);
      cell.append(figure(column, value));
    } else if (kind === "text") {
      cell.append(value === null ? "–" : this.pickable(name, value));
    } else if (name === "antecedent" && this.isRules) {
      const arrow = element("span", { className: "arrow" }, "→");
      cell.append(...this.items(value), element("span", { className: "then" }, arrow, ...this.items(record.consequent)));
      if ("lift" in record) cell.append(element("p", {}, ruleInWords(record, this.unit)));
      if ("count_before" in record) cell.append(element("p", {}, contrastInWords(record)));
    } else {
      cell.append(...this.items(value));
    }
    return cell;
  }

  items(labels) {
    return labels.map((label) => this.pickable(null, label));
  }

  pickable(column, label) {
    const onclick = () => {
      this.filters.toggle([[column, label]]);
      $("status").focus({ preventScroll: true }); // the button itself is about to go
    };
    const ariaPressed = this.filters.isPicked([column, label]);
    return element("button", { className: "item", ariaPressed, onclick }, label);
  }
}

// Items are a JSON array, and text that starts like a formula is a JSON string, as in `write`.
function download(sheet, rows) {
  const spell = (value) => {
    if (typeof value === "number") return Number.isNaN(value) ? "" : String(value);
    if (value === null) return "";
    const text = Array.isArray(value) || /^\s*[-=+@"[]|\p{Cc}/u.test(value) ? JSON.stringify(value) : value;
    return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const line = (values) => `${values.map(spell).join(",")}\n`;
  const lines = rows.map((row) => line(sheet.columns.map((column) => sheet.value(column, row))));
  const file = new Blob([line(sheet.columns.map(({ name }) => name)), lines.join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `${plural(sheet.noun)}.csv` }).click();
}
