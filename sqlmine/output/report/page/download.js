// The rows as a CSV file, spelled as `write` does it: items are a JSON array, and text that starts
// like a formula is a JSON string.

function spelled(value) {
  if (typeof value === "number") return Number.isNaN(value) ? "" : String(value).replace("Infinity", "inf");
  if (value === null) return "";
  const text = Array.isArray(value) || /^$|^\s*[-=+@"[]|\p{Cc}/u.test(value) ? JSON.stringify(value) : value;
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function download(sheet, rows) {
  const withIds = sheet.columns.filter(({ idName }) => idName);
  const idOf = (value) => (Array.isArray(value) ? value.map(idOf) : (sheet.ids.get(value) ?? null));
  const line = (values) => `${values.map(spelled).join(",")}\n`;
  const head = line([...sheet.columns.map(({ name }) => name), ...withIds.map(({ idName }) => idName)]);
  const lines = rows.map((row) => line([
    ...sheet.columns.map((column) => sheet.value(column, row)),
    ...withIds.map((column) => idOf(sheet.value(column, row))),
  ]));
  const file = new Blob([head, lines.join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: `${plural(sheet.noun)}.csv` }).click();
}
