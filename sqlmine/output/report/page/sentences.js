// A row in plain words, which also tell the counts that have no column.

function inWords(sheet, row) {
  if ("count_before" in row) return changeInWords(row, sheet);
  if ("expected" in row) return pairInWords(row, sheet.unit);
  const unit = sheet.unit === "cart" ? "basket" : sheet.unit; // a recommendation's rule was not counted in the carts
  return sheet.isRules && "antecedent_count" in row ? ruleInWords(row, unit) : "";
}

// Names of more than `room` letters are not repeated, as they stand just above.
function ruleInWords({ antecedent, consequent, count, antecedent_count: among, lift }, unit, room = 44) {
  if (!among) return `No ${unit} holds the left side.`;
  const named = [joined(antecedent), joined(consequent)];
  const sides = named.join("").length > room ? ["the left side", "the right"] : named;
  const those = antecedent.length ? ` with ${sides[0]}` : "";
  const subject = among === 1 && count ? `The only ${unit}` : `${count < among ? `${whole(count)} of the` : "All"} ${counted(among, unit)}`;
  const verb = unit === "occasion" ? `${count === 1 ? "was" : "were"} followed by` : `${those && "also "}hold${count === 1 ? "s" : ""}`;
  const sentence = `${subject}${those} ${verb} ${sides[1]}`;
  if (!those || !Number.isFinite(lift)) return `${sentence}.`;
  const times = (lift >= 10 ? whole : twoDigits)(lift);
  return `${sentence}: ${times === "1" ? "about" : `${times} times`} the usual rate.`;
}

function pairInWords({ count, first_count, second_count }, unit) {
  return `The first is in ${counted(first_count, unit)} and the second in ${whole(second_count)}. They ${count ? `meet in ${whole(count)}` : "never meet"}.`;
}

function changeInWords(row, { measure, thresholds, unit }) {
  const at = (time) => {
    const count = row[`count_${time}`];
    return measure === "confidence" ? `${whole(count)} of ${whole(row[`antecedent_count_${time}`])}` : counted(count, unit);
  };
  const sentence = `Held in ${at("before")} before, and in ${at("after")} after.`;
  const time = { appeared: "before", vanished: "after" }[row.change];
  if (!time) return sentence;
  const falls = (name) => row[`${name}_${time}`] < thresholds[`min_${name}`] * (1 - 1e-9);
  const missed = ["count", "support", "confidence", "lift"].filter(falls);
  return `${sentence} ${heading(time)}, ${missed.length ? `its ${joined(missed)} ${missed.length > 1 ? "are" : "is"} too low to be listed` : "it is not among the rules mined"}.`;
}
