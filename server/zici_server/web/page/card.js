// The card that explains a finding and offers its fixes, and the clicks and keys that open it.

import { label } from "./choices.js";
import { button, byId, comparison, element } from "./elements.js";

/** The space between the card and its squiggle, or the paper's edge, in pixels. */
const MARGIN = 8;
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export class Card {
  #element = byId("card");
  #editor;
  #dismiss;

  /** `dismiss` takes the change to make to the settings. */
  constructor(editor, dismiss) {
    this.#editor = editor;
    this.#dismiss = dismiss;
    const { field } = editor;
    field.addEventListener("click", (event) => this.#clicked(event));
    field.addEventListener("input", () => this.close());
    document.addEventListener("keydown", (event) => this.#pressed(event));
    document.addEventListener("pointerdown", (event) => {
      if (!this.#element.contains(event.target)) this.close();
    });
    window.addEventListener("resize", () => editor.open && this.#place());
  }

  /** Opens a finding's card with the caret on the finding, and the focus on its best fix. */
  visit(finding) {
    this.#editor.field.setSelectionRange(finding.start, finding.start);
    this.#open(finding);
    (this.#element.querySelector(".best") ?? this.#element).focus({ preventScroll: true });
  }

  close() {
    if (this.#element.hidden) return;
    if (this.#hasFocus) this.#editor.field.focus({ preventScroll: true });
    this.#element.hidden = true;
    this.#editor.show(this.#editor.findings);
  }

  /** Shows new findings. The card stays open if its own is among them. */
  update(findings) {
    const own = this.#editor.open;
    const same = own && findings.find((f) => f.start === own.start && f.message === own.message);
    if (!same) this.close();
    this.#editor.show(findings, same);
  }

  get #hasFocus() {
    return this.#element.contains(document.activeElement);
  }

  #open(finding) {
    this.#editor.show(this.#editor.findings, finding);
    const fixes = finding.fixes.map((fix, rank) =>
      button(fix.label, rank ? "" : "best", () =>
        this.#editor.replace(finding.start, finding.end, fix.text),
      ),
    );
    const dismissal = (key, change) =>
      button(label(key), "plain", () => {
        this.close();
        this.#dismiss(change);
      });
    const dismissals = [dismissal("ignore", { ignore: finding.context })];
    if (finding.word) dismissals.push(dismissal("addWord", { word: finding.word }));
    this.#element.replaceChildren(
      comparison(finding),
      element("p", { id: "message" }, finding.message),
      ...finding.notes.map((note) => element("p", {}, note)),
      element("div", { className: "row fixes", hidden: !fixes.length }, ...fixes),
      element("div", { className: "row dismissals" }, ...dismissals),
    );
    this.#element.hidden = false;
    this.#place();
    this.#element.scrollIntoView({ block: "nearest" });
  }

  #place() {
    const paper = byId("paper").getBoundingClientRect();
    // A gap at the end of a line has no character to mark.
    const mark = [...(this.#editor.openMark?.getClientRects() ?? [])].at(-1) ?? paper;
    const rightmost = paper.width - this.#element.offsetWidth - MARGIN;
    const left = Math.max(Math.min(mark.left - paper.left - 2 * MARGIN, rightmost), MARGIN);
    this.#element.style.left = `${left}px`;
    this.#element.style.top = `${mark.bottom - paper.top + MARGIN}px`;
  }

  /** The focus stays in the text, since the click may be only to put the caret there. */
  #clicked(event) {
    const { selectionStart, selectionEnd } = this.#editor.field;
    const finding = this.#editor.findingAt(event.clientX, event.clientY);
    if (finding && selectionStart === selectionEnd) this.#open(finding);
  }

  /** The finding after the caret or before it, going round at the ends. */
  #next(backwards) {
    const { findings, open, caret } = this.#editor;
    const from = open?.start ?? caret;
    if (backwards) return findings.findLast((f) => f.start < from) ?? findings.at(-1);
    return findings.find((f) => f.start >= from && f !== open) ?? findings[0];
  }

  #pressed(event) {
    if (event.isComposing) return;
    const { findings, open, caret, field } = this.#editor;
    if (event.key === "F8") {
      if (findings.length) this.visit(this.#next(event.shiftKey));
    } else if (event.key === "Enter" && event.altKey) {
      const own = open ?? findings.findLast((f) => f.start <= caret && caret <= f.markedEnd);
      if (own) this.visit(own);
    } else if (event.key === "Escape" && open) {
      this.close();
    } else if (event.key in STEPS && this.#hasFocus) {
      const buttons = [...this.#element.querySelectorAll("button")];
      const number = buttons.indexOf(document.activeElement) + STEPS[event.key];
      buttons.at(number % buttons.length).focus();
    } else {
      if (event.key in STEPS && event.target === field) this.close();
      return;
    }
    event.preventDefault();
  }
}
