// Tables with a row for each group, the largest first: of one rule, and of one product.

const MOST_NAMED = 12;

// `cellsOf` gives a group's figures under `titles`, or nothing. Groups with none are named below.
function byGroup(filters, titles, cellsOf, lacking) {
  const { sheet } = filters;
  const groups = [...sheet.groups].sort((a, b) => b[1] - a[1]).map(([name, size]) => ({ name, size, cells: cellsOf(name) }));
  const rows = groups.filter(({ cells }) => cells).map(({ name, size, cells }) => {
    const pick = button("item", () => filters.togglePicks({ [sheet.group]: name }), orNone(name));
    pick.ariaPressed = filters.picks.get(sheet.group) === name;
    const figures = [size === null ? "–" : whole(size), ...cells].map((cell, i) => numberCell([heading(plural(sheet.unit)), ...titles][i], cell));
    return [element("td", { className: "text" }, pick), ...figures];
  });
  const headings = [heading(sheet.group), heading(plural(sheet.unit)), ...titles].map((title, i) => headingCell(i > 0, title));
  const without = groups.filter(({ cells }) => !cells).map(({ name }) => orNone(name));
  const names = without.length > MOST_NAMED ? [...without.slice(0, MOST_NAMED), `${whole(without.length - MOST_NAMED)} more`] : without;
  const note = names.length ? [element("p", { className: "note" }, `${lacking} ${joined(names)}.`)] : [];
  return [element("div", { className: "rows" }, table(headings, rows)), ...note];
}

// The columns that make a row the same rule or itemset in every group.
const identityOf = (sheet) => sheet.itemColumns.map(({ name }) => name);

// The picked rule in every group, whatever the other filters. It is empty until a rule is picked.
function acrossGroups(filters) {
  const { sheet, picks } = filters, identity = identityOf(sheet);
  if (!sheet.group || !identity.every((name) => picks.has(name))) return [];
  const tests = identity.map((name) => equalling(sheet, sheet.column(name), picks.get(name)));
  const rows = sheet.rows.filter((row) => tests.every((test) => test(row)));
  const rowOf = new Map(rows.map((row) => [sheet.value(sheet.column(sheet.group), row), row]));
  const columns = shownColumns(sheet).filter(({ values }) => values);
  const cellsOf = (group) => rowOf.has(group) && columns.map((column) => figure(column, column.values[rowOf.get(group)]));
  return [
    element("h3", {}, `This ${sheet.noun} in every group`),
    element("p", { className: "note" }, identity.map((name) => [picks.get(name)].flat().join(", ")).join(" → ")),
    ...byGroup(filters, columns.map(({ name }) => heading(name)), cellsOf, `It is not among the ${plural(sheet.noun)} of`),
  ];
}
