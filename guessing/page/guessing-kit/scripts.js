// A %%writefile cell and its file are one program: the cell shows whichever was written last.
// The cell's metadata has the digest of the file as it was when the cell last changed or ran.
import { digest } from "./editions.js";
import { apputils, coreutils, oneAtATime } from "./jupyter.js";

const SEEN = "guessing_file_seen";
const WRITEFILE = /^(\s*%%writefile +([\w .-]+\.py) *)(?:\n([^]*))?$/;

const hasCode = (text) => /^\s*[^\s#]/m.test(text);

export class Scripts {
  #edited = new Set();

  /** @param {import("./book.js").Book} book @param {object} documents */
  constructor(book, documents) {
    Object.assign(this, { book, documents });
    book.course.drive.fileChanged.connect(this.#onFileChanged, this);
    book.panel.disposed.connect(() => book.course.drive.fileChanged.disconnect(this.#onFileChanged, this));
    const sources = new Map(this.#all().map(({ cell, body }) => [cell, body]));
    book.context.model.contentChanged.connect(() => {
      for (const { cell, body } of this.#all().filter((each) => sources.get(each.cell) !== each.body)) {
        sources.set(cell, body);
        if (!this.#edited.has(cell)) this.#edited.add(cell) && this.#compare();
      }
    });
  }

  /** Bring each cell up to date with its file, and with an editor that has not been saved. */
  async catchUp() {
    for (const editor of this.#editors()) if (editor.model.dirty) await editor.save().catch(console.warn);
    await this.#compare();
  }

  /** A cell may have written its file, so an open editor must show that. */
  async afterRun() {
    await this.#compare();
    for (const editor of this.#editors()) {
      const text = await this.book.course.readText(this.book.course.placeOf(editor.path));
      if (!editor.model.dirty && text !== undefined && text !== editor.model.toString()) await editor.revert();
    }
  }

  #onFileChanged(_, { newValue }) {
    if (newValue?.path?.endsWith(".py")) this.#compare().then(() => this.book.save());
  }

  #compare = oneAtATime(async () => {
    for (const { cell, place } of this.#all()) {
      const text = await this.book.course.readText(place);
      const isCellNewer = this.#edited.delete(cell);
      const now = this.#all().find((each) => each.cell === cell);
      if (text === undefined || !now || digest(text) === cell.getMetadata(SEEN)) continue;
      if (!isCellNewer && digest(text) !== digest(now.body)) await this.#takeFile(now, text);
      cell.setMetadata(SEEN, digest(text));
    }
  });

  async #takeFile({ cell, place, heading, body }, text) {
    const isUnwritten = hasCode(body) && digest(body) !== cell.getMetadata(SEEN);
    const kept = isUnwritten && (await this.book.course.setAside(`${place}.txt`, body));
    cell.sharedModel.setSource(`${heading}\n${text.replaceAll("\r\n", "\n").trimEnd()}`);
    const name = coreutils.PathExt.basename(place);
    const news = `The cell now shows your newer work from ${name}.${kept ? ` Its old text is in ${kept}.` : ""}`;
    apputils.Notification.info(news, { autoClose: 8000 });
  }

  /** Of several cells that write one file, none is its twin. */
  #all() {
    if (this.book.context.isDisposed) return [];
    const folder = coreutils.PathExt.dirname(this.book.place);
    const found = this.book.cells.flatMap((cell) => {
      const [, heading, name, body = ""] = (cell.type === "code" && WRITEFILE.exec(cell.sharedModel.getSource())) || [];
      return heading && !name.startsWith("-") ? [{ cell, heading, body, place: `${folder}/${name}` }] : [];
    });
    return found.filter((one) => found.every((other) => one === other || one.place !== other.place));
  }

  #editors() {
    const open = this.#all().map(({ place }) => this.documents.findWidget(this.book.course.pathOf(place), null));
    return open.filter(Boolean).map((widget) => widget.context);
  }
}
