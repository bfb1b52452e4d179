// An IPA palette for each field marked data-ipa.
const LETTERS = [..."ɑɐɒæɓʙβɔɕçɗɖðəɘɛɜɟʄɡɠɢɣɤħɦɥɨɪʝɬɫɭɮʎɱɯɰŋɳɲɴøɵœɸɹɾɻɽʀʁʂʃʈθʉʊʋʌʍχʏʑʐʒʔʕǀǁǂǃʘʰʷʲˠˤⁿʼːˈˌ˥˦˧˨˩"];
const DIACRITICS = [..."\u0301\u0300\u0304\u0302\u030c\u0303\u0325\u0329\u032a\u032f\u0330\u0324\u0361"];

function button(label, onClick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick: onClick });
}

function palette(field) {
  const keys = Object.assign(document.createElement("div"), { className: "palette", hidden: true });
  for (const symbol of [...LETTERS, ...DIACRITICS]) {
    const type = () => {
      field.setRangeText(symbol, field.selectionStart, field.selectionEnd, "end");
      field.dispatchEvent(new Event("input", { bubbles: true }));
      field.focus();
    };
    keys.append(button(DIACRITICS.includes(symbol) ? `◌${symbol}` : symbol, type));
  }
  return keys;
}

for (const field of document.querySelectorAll("[data-ipa]")) {
  const keys = palette(field);
  const toggle = button("IPA", () => {
    keys.hidden = !keys.hidden;
    toggle.ariaExpanded = !keys.hidden;
  });
  Object.assign(toggle, { className: "small palette-switch", ariaExpanded: false });
  field.after(toggle, keys);
}
