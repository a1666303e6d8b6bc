// Binder throws its files away, so the browser keeps the learner's work and offers it back.
import { holdsWork } from "./editions.js";
import { apputils, make, widgets } from "./jupyter.js";

const PREFIX = "guessing-kit:work:";
const MOST_OFFERED = 8;
const WARNING =
  "Binder throws your files away after ten idle minutes. This browser keeps a copy, but download your work before you leave.";

/** @param {object} panel A notebook. @param {() => void} download */
export function warnOfBinder(panel, download) {
  const button = make("button", { className: "guessing-button", onclick: download }, "Download my work");
  const node = make("div", { className: "guessing-banner", role: "note" }, make("span", {}, WARNING), button);
  panel.contentHeader.addWidget(new widgets.Widget({ node }));
  widgets.BoxPanel.setSizeBasis(panel.contentHeader, 52);
  widgets.BoxPanel.setStretch(panel.contentHeader.widgets.at(-1), 1);
}

export class Keeper {
  /** @param {import("./course.js").Course} course @param {object} documents */
  constructor(course, documents) {
    Object.assign(this, { course, documents });
    this.isNewSession = !course.progress.session;
    if (this.isNewSession) course.remember({ session: `${Date.now()}-${Math.random()}` });
    course.addEventListener("change", () => this.#keep({}));
    course.drive.fileChanged.connect(async (_, { newValue }) => {
      const place = course.placeOf(newValue?.path ?? "");
      if (course.pathOf(place) !== newValue?.path || !/\.(ipynb|py|txt|csv)$/.test(place)) return;
      this.keep(place, place.endsWith(".ipynb") ? (await course.read(place))?.content : await course.readText(place));
    });
  }

  /** @param {string} place @param {string|object} [content] Text, or a notebook. */
  keep(place, content) {
    if (typeof content === "string") return this.#keep({ [place]: content });
    if (!content || !holdsWork(content, this.course.contents.notebooks[place]?.unstamped)) return;
    // The browser has room for a few megabytes, and outputs can be run again.
    const cells = content.cells.map((cell) => (cell.outputs ? { ...cell, outputs: [], execution_count: null } : cell));
    this.course.learnName(content);
    this.#keep({ [place]: { ...content, cells } });
  }

  /** @returns {object[]} What other sessions left in this browser, the latest first. */
  found() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && key !== this.#key());
    return keys.map((key) => ({ key, ...JSON.parse(localStorage[key]) })).sort((a, b) => b.saved - a.saved);
  }

  /** @returns {Promise<boolean>} Whether the learner took any back. */
  async offer() {
    const found = this.found().slice(0, MOST_OFFERED);
    if (!found.length) return false;
    const choices = found.map((_, n) => make("input", { type: "radio", name: "work", checked: n === 0 }));
    const rows = found.map((each, n) => make("label", {}, choices[n], ` ${this.#describe(each)}`));
    const { button } = await apputils.showDialog({
      title: "This browser has kept some work. Is it yours?",
      body: new widgets.Widget({ node: make("div", { className: "guessing-offer" }, ...rows) }),
      buttons: [
        apputils.Dialog.cancelButton({ label: "No, start afresh" }),
        apputils.Dialog.okButton({ label: "Yes, bring it back" }),
      ],
      defaultButton: 0,
    });
    if (button.accept) await this.#bringBack(found[choices.findIndex((each) => each.checked)]);
    return button.accept;
  }

  #describe({ progress, files, saved }) {
    const when = new Date(saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const names = Object.keys(files).map((place) => this.course.contents.notebooks[place]?.label ?? place);
    return `${progress.student || "Somebody who gave no name"}, ${when}: ${names.join(", ")}`;
  }

  async #bringBack({ key, progress, files }) {
    const today = new Map((await this.course.work()).map(({ place, bytes }) => [place, bytes]));
    for (const [place, content] of Object.entries(files)) {
      const open = this.documents.findWidget(this.course.pathOf(place), null);
      if (today.has(place)) await this.course.setAside(place, new TextDecoder().decode(today.get(place)));
      await this.course.write(place, content);
      await open?.context.revert();
    }
    const marks = { ...this.course.progress.marks, ...progress.marks };
    this.course.remember({ ...progress, marks, session: this.course.progress.session });
    if (this.#keep(files)) localStorage.removeItem(key);
    this.course.dispatchEvent(new Event("change"));
  }

  #key() {
    return PREFIX + this.course.progress.session;
  }

  #keep(news) {
    const files = { ...JSON.parse(localStorage.getItem(this.#key()))?.files, ...news };
    if (!Object.keys(files).length) return false;
    try {
      localStorage.setItem(this.#key(), JSON.stringify({ saved: Date.now(), progress: this.course.progress, files }));
      return true;
    } catch {
      if (!this.hasWarned) apputils.Notification.warning("This browser has no room for your work. Download it.", { autoClose: false });
      this.hasWarned = true;
      return false;
    }
  }
}
