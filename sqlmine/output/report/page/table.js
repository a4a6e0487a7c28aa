// Rows as a table. Where its columns would not fit, each row becomes a small card.

const MOST_PRINTED_COLUMNS = 7;

// An item's name, with its id beside it.
function named(sheet, label) {
  const id = sheet.ids.get(label);
  const isPlain = id === undefined || id === label || label.endsWith(`(${id})`);
  const name = element("span", { className: "name" }, label);
  return isPlain ? [name] : [name, " ", element("span", { className: "id" }, id)];
}

// A rule's two sides share a cell.
const shownColumns = (sheet) => sheet.columns.filter(({ name, shown }) => shown && !(sheet.isRules && name === "consequent"));
const titleOf = (sheet, { name }) => (sheet.isRules && name === "antecedent" ? "Rule" : heading(name));

// `item` and `text` make what stands for a label, and `below` what stands under the row's items.
function rowCells(sheet, columns, row, { item, text, below }) {
  const record = sheet.record(row), main = sheet.column("antecedent") ?? sheet.itemColumns[0];
  return columns.map((column) => {
    const { name, style } = column, value = record[name];
    if (column.values) return numberCell(heading(name), figure(column, value));
    const cell = element("td", { className: style });
    if (name === "item") cell.append(item(value));
    else if (style === "text") cell.append(text(name, value));
    else cell.append(...value.map(item));
    if (sheet.isRules && name === "antecedent") {
      cell.append(element("span", { className: "then" }, element("span", { className: "arrow" }, "→"), element("span", {}, ...record.consequent.map(item))));
    }
    if (below && column === main) cell.append(element("p", {}, ...below(record)));
    return cell;
  });
}

function numberCell(label, ...content) {
  const cell = element("td", { className: "number" }, ...content);
  cell.dataset.label = label;
  return cell;
}

// `headings` are the `th` of each column, and `rows` arrays of cells.
function table(headings, rows) {
  const head = element("thead", {}, element("tr", {}, ...headings));
  const body = element("tbody", {}, ...rows.map((cells) => element("tr", {}, ...cells)));
  roveThrough(body);
  return element("table", {}, head, body);
}

const headingCell = (isNumber, ...content) => element("th", { scope: "col", className: isNumber ? "number" : "" }, ...content);

function fitTables(within) {
  for (const made of within.querySelectorAll("table")) {
    made.classList.remove("stacked");
    made.classList.toggle("stacked", made.offsetWidth > made.parentElement.clientWidth);
  }
}

// Paper cannot be measured.
function fitTablesToPaper() {
  for (const made of document.querySelectorAll("table")) made.classList.toggle("stacked", made.rows[0].cells.length > MOST_PRINTED_COLUMNS);
}

// The rows are one stop for the Tab key, and the arrow keys move among their buttons.
function roveThrough(body) {
  const buttons = [...body.querySelectorAll("button")];
  buttons.forEach((one, i) => (one.tabIndex = i ? -1 : 0));
  if (buttons.length) buttons[0].ariaDescription = "Use the arrow keys to move through the table.";
  body.onkeydown = (event) => {
    const row = event.target.closest("tr"), at = buttons.indexOf(event.target);
    const next = {
      ArrowLeft: buttons[at - 1],
      ArrowRight: buttons[at + 1],
      ArrowUp: row.previousElementSibling?.querySelector("button"),
      ArrowDown: row.nextElementSibling?.querySelector("button"),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
}
