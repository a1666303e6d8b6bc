// Finds the course's notebooks among those that open, and leaves every other alone.
import { Keeper, warnOfBinder } from "./binder.js";
import { Book } from "./book.js";
import { Course, rootOf } from "./course.js";
import { application, apputils, cells, coreutils, docmanager, make, notebook, onBinder, onSite } from "./jupyter.js";
import { showWaitingBox, waitingCell } from "./outputs.js";
import { coursePanel } from "./panel.js";

const MOST_TABS = 3; // a lesson, its worksheet, and one to look something up in
const PATIENCE_MS = 5000;
const NARROW_PX = 1000;
const RUN_ACTIONS = ["run", "runCells", "runAndAdvance", "runAndInsert", "runAll", "runAllAbove", "runAllBelow"];
const ADDRESS = new URLSearchParams(location.search); // read now, as JupyterLab soon rewrites it

class Desk {
  /** @type {Map<string, Promise<Course|null>>} */
  courses = new Map();
  /** @type {Map<object, Promise<Book|null>>} By session, with the latest used last. */
  opening = new Map();
  /** @type {Set<Book>} The latest used is last. */
  books = new Set();
  isRestored = false;

  constructor(app, shell, tracker, documents) {
    Object.assign(this, { app, shell, tracker, documents });
    tracker.widgetAdded.connect((_, panel) => this.consider(panel));
    tracker.currentChanged.connect((_, panel) => this.bookOf(panel?.sessionContext)?.then((book) => this.visit(book)));
    this.stepInBeforeRuns();
    Promise.all([app.restored, addressOpened(app)]).then(() => this.begin());
  }

  bookOf(session) {
    return this.opening.get(session);
  }

  course(root) {
    if (!this.courses.has(root)) {
      const found = Course.at(this.app.serviceManager.contents, root).catch(() => null);
      this.courses.set(root, found.then((course) => course && this.welcome(course)));
    }
    return this.courses.get(root);
  }

  async welcome(course) {
    if (onSite()) await reloadIfStale(course);
    course.keeper = onBinder() ? new Keeper(course, this.documents) : undefined;
    course.leftOff = course.progress.place;
    course.panel = coursePanel(course, {
      open: (place) => this.open(course, { notebook: place }),
      resume: () => this.open(course, course.progress.place),
      download: () => this.download(course),
      keeper: course.keeper,
    });
    this.shell.add(course.panel, "left", { rank: 0 });
    this.app.restored.then(async () => {
      this.showPanel(course);
      if (course.keeper?.isNewSession && (await course.keeper.offer())) this.open(course, course.progress.place);
    });
    return course;
  }

  showPanel(course) {
    if (innerWidth < NARROW_PX) this.shell.collapseLeft();
    else this.shell.activateById(course.panel.id);
    this.shell.currentWidget?.activate();
  }

  consider(panel) {
    const root = rootOf(panel.context.path);
    if (root === null || this.bookOf(panel.sessionContext)) return;
    const session = panel.sessionContext;
    const book = this.adopt(panel, root).catch((error) => void console.warn(error));
    this.opening.set(session, book);
    startWhenShown(panel, book);
    panel.disposed.connect(async () => {
      this.opening.delete(session);
      this.books.delete(await book);
    });
  }

  async adopt(panel, root) {
    const [course] = await Promise.all([this.course(root), panel.context.ready]);
    const isOurs = course?.contents.notebooks[course.placeOf(panel.context.path)] || panel.model?.getMetadata("guessing");
    if (!course || !isOurs || panel.isDisposed) return null;
    const book = new Book(panel, course, this.documents);
    this.books.add(book);
    const showCourse = () => this.shell.activateById(course.panel.id);
    const button = new apputils.ToolbarButton({ label: "Course", tooltip: course.panel.title.caption, onClick: showCourse });
    panel.toolbar.insertItem(0, "guessing-course", button);
    if (course.keeper) warnOfBinder(panel, () => this.download(course));
    // Kept before it is saved, for the day when the server has already gone.
    panel.context.saveState.connect((_, state) => {
      if (state === "started") course.keeper?.keep(book.place, panel.model.toJSON());
    });
    panel.content.activeCellChanged.connect(() => this.visit(book));
    this.visit(book);
    return book;
  }

  /** Note the place, and close the tabs that were used longest ago. */
  async visit(book) {
    if (!book || !this.isRestored || book.panel !== this.tracker.currentWidget || book.panel.isDisposed) return;
    this.books.delete(book);
    this.books.add(book);
    book.course.remember({ place: { notebook: book.place, cell: book.panel.content.activeCellIndex } });
    for (const old of [...this.books].slice(0, -MOST_TABS)) {
      if (old.panel.isDisposed) continue;
      await old.save();
      await old.savesEnded();
      if (old.context.model?.dirty || old.panel.isDisposed) continue;
      const news = `I saved and closed ${old.panel.title.label}. When you go back to it, run its cells again.`;
      if (old.hasRun) apputils.Notification.info(news, { autoClose: 6000 });
      old.panel.dispose();
    }
  }

  async open(course, { notebook: place, cell }) {
    const panel = this.documents.openOrReveal(course.pathOf(place));
    if (innerWidth < NARROW_PX) this.shell.collapseLeft();
    await panel.revealed;
    await (await this.bookOf(panel.sessionContext))?.ready;
    if (!cell || panel.isDisposed) return;
    panel.content.activeCellIndex = cell;
    await panel.content.scrollToItem(cell, "center").catch(console.warn);
  }

  async begin() {
    const arrivedAt = this.tracker.currentWidget?.context.path;
    const course = await this.course((arrivedAt && rootOf(arrivedAt)) ?? "");
    const isBack = course?.leftOff && arrivedAt?.endsWith(course.leftOff.notebook);
    if (course && (ADDRESS.has("resume") || isBack || !this.shell.currentWidget?.context)) {
      const isThere = course.leftOff && (await course.read(course.leftOff.notebook, { content: false }));
      const [first] = course.contents.topics;
      await this.open(course, isThere ? course.leftOff : { notebook: first.lesson ?? first.worksheet });
    }
    if (course && ADDRESS.has("path")) this.showPanel(course); // in place of the site's file list
    this.isRestored = true;
    this.visit(await this.bookOf(this.tracker.currentWidget?.sessionContext));
  }

  async download(course) {
    try {
      for (const book of this.books) await book.scripts.catchUp().then(() => book.save());
      if (!(await course.download())) apputils.Notification.info("You have not changed anything yet.", { autoClose: 5000 });
    } catch (error) {
      apputils.showErrorMessage("I could not gather your work", error);
    }
  }

  /** JupyterLab has no hook that can hold a run back, so these two are wrapped. */
  stepInBeforeRuns() {
    const execute = cells.CodeCell.execute;
    cells.CodeCell.execute = (cell, session, metadata) => {
      const usual = (more) => execute(cell, session, { ...metadata, ...more });
      return this.bookOf(session)?.then((book) => (book ? book.run(cell, usual) : usual())) ?? usual();
    };
    for (const name of RUN_ACTIONS) {
      const action = notebook.NotebookActions[name];
      notebook.NotebookActions[name] = (content, ...rest) => {
        const waiting = [...this.books].some((book) => book.panel.content === content) && waitingCell(content);
        return waiting ? showWaitingBox(content, waiting).then(() => false) : action(content, ...rest);
      };
    }
  }
}

/** JupyterLab opens the file in the address some time after it has restored its tabs. */
function addressOpened(app) {
  return new Promise((resolve) => {
    if (!(onSite() ? ADDRESS.has("path") : coreutils.PageConfig.getOption("treePath"))) resolve();
    app.commands.commandExecuted.connect((_, { id, args, result }) => {
      if (id === "filebrowser:open-path" || (id === "docmanager:open" && args.path === ADDRESS.get("path"))) resolve(result);
    });
    app.restored.then(() => setTimeout(resolve, PATIENCE_MS));
  }).catch(console.warn);
}

/** A hidden tab starts no kernel, and a run that comes early waits for the one that is starting. */
function startWhenShown(panel, book) {
  const session = panel.sessionContext;
  const start = session.startKernel.bind(session);
  const patiently = async () => {
    if (await book) {
      while (!panel.isVisible && !panel.isDisposed) await new Promise((resolve) => setTimeout(resolve, 100));
      await session.specsManager.ready;
      session.kernelPreference = { ...session.kernelPreference, autoStartDefault: true };
    }
    return panel.isDisposed ? false : start();
  };
  session.startKernel = () => (session.guessingStart ??= patiently().finally(() => (session.guessingStart = null)));
}

/** The site's settings name the kit's wheel, and a browser may hold old ones for minutes. */
async function reloadIfStale({ contents }) {
  const { PageConfig } = coreutils;
  const tried = "guessing-kit:reloaded-for";
  if ([PageConfig.getOption("guessingEdition"), sessionStorage[tried]].includes(contents.edition)) return;
  sessionStorage[tried] = contents.edition;
  await fetch(`${PageConfig.getBaseUrl()}jupyter-lite.json`, { cache: "reload" });
  location.replace(performance.getEntriesByType("navigation")[0].name);
  await new Promise(() => {});
}

/** JupyterLite takes two sessions with one name, as a lesson and its worksheet have, for the same. */
function tellSessionsApart(sessions) {
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (options, ...rest) => startNew({ ...options, name: options.path }, ...rest);
}

export default {
  id: "guessing-kit:page",
  autoStart: true,
  requires: [application.ILabShell, notebook.INotebookTracker, docmanager.IDocumentManager],
  activate(app, shell, tracker, documents) {
    document.head.append(make("link", { rel: "stylesheet", href: new URL("style.css", import.meta.url) }));
    if (onSite()) tellSessionsApart(app.serviceManager.sessions);
    new Desk(app, shell, tracker, documents);
  },
};
