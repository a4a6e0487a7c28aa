// Numbers and rules in plain words, and the one way in which text enters the page.

const $ = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const formatter = (options) => new Intl.NumberFormat("en", options).format;
const whole = formatter({ maximumFractionDigits: 0 });
const twoDigits = formatter({ maximumSignificantDigits: 2 });
const paddedDigits = formatter({ minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
const twoPlaces = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const onePlace = formatter({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const joined = (items) => new Intl.ListFormat("en-GB").format(items);
const counted = (count, noun) => `${whole(count)} ${count === 1 ? noun : plural(noun)}`;
const plural = (noun) => `${noun.replace(/y$/, "ie").replace(/s$/, "se")}s`;
const heading = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const isShare = (name) => /^((min_)?support|confidence(_before|_after)?|difference|share)$/.test(name);

function percent(share) {
  if (share > 0.9995 && share < 1) return ">99.9%";
  return `${(share && Math.abs(share) < 0.01 ? paddedDigits : share % 1 === 0 ? whole : onePlace)(100 * share)}%`;
}

function figure({ name, isWhole }, value) {
  if (Number.isNaN(value)) return "–";
  if (isShare(name)) return (name === "difference" && value > 0 ? "+" : "") + percent(value);
  if (isWhole) return whole(value);
  const size = Math.abs(value);
  return size === 0 || size >= 0.1 ? twoPlaces(value) : size >= 1e-4 ? twoDigits(value) : value.toExponential(1);
}

function contrastInWords(rule) {
  const at = (time) => `${whole(rule[`count_${time}`])} of ${whole(rule[`antecedent_count_${time}`])} ${time}`;
  return `Held in ${at("before")}, and in ${at("after")}.`;
}

function ruleInWords({ antecedent, consequent, count, antecedent_count: among, lift }, unit) {
  const those = antecedent.length ? ` with ${joined(antecedent)} also` : "";
  const share = count < among ? `${whole(count)} of the` : "All";
  const subject = among === 1 ? `The only ${unit}` : `${share} ${counted(among, unit)}`;
  const sentence = `${subject}${those} hold${count === 1 ? "s" : ""} ${joined(consequent)}`;
  if (!antecedent.length || lift === undefined) return `${sentence}.`;
  const times = (lift >= 10 ? whole : twoDigits)(lift);
  return `${sentence}: ${times === "1" ? "about" : `${times} times`} the usual rate.`;
}
